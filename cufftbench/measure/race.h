// A short timing of the few likely choices for one exponent, on a card that the built-in times say little
// about.
#pragma once

#include <cstdint>
#include <vector>

#include "cufftbench/choice/catalog.h"
#include "cufftbench/measure/bench.h"

namespace culehmer {

// Whether the built-in times were measured on a card of this kind.
bool isKnownCard(const gpu::DeviceInfo& card);

// Those to time before a test of `exponent`, the likeliest first. None if the test is too short to repay it,
// if there is no choice, or if all have been timed.
std::vector<EngineChoice> contendersFor(std::uint64_t exponent, const Catalog& catalog, const Families& among,
                                        std::uint64_t freeBytes);

// On a slow computer it leaves out the last, to end within a minute.
BenchOutcome race(const std::shared_ptr<gpu::Device>& device, std::span<const EngineChoice> contenders,
                  const Warn& warn, const std::function<bool()>& stopWanted);

}  // namespace culehmer
