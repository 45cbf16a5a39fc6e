// The irrational-base DWT in two passes over memory, in our own kernels.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/engine.h"
#include "engine/fused/passes/plan.cuh"
#include "engine/fused/plans/hints.h"
#include "gpu/device.h"

namespace culehmer {

// A carry is taken in by two words: see WordGroup::absorb. With fewer bits the second would also stay so far
// from balanced that products would grow from one to the next.
inline constexpr std::uint64_t kFusedFewestBits = 12;

std::unique_ptr<Engine> makeFusedEngine(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                        const kernels::Plan& plan, const FusedHints& hints);

}  // namespace culehmer
