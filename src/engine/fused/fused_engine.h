// The irrational-base DWT in two passes over memory, in our own kernels.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/engine.h"
#include "engine/fused/kernels/plan.cuh"
#include "gpu/device.h"

namespace culehmer {

// A carry is taken in by two words: see WordGroup::absorb. With fewer bits the second would also stay so far
// from balanced that products would grow from one to the next.
inline constexpr std::uint64_t kFusedFewestBits = 12;

// What affects only the speed, and depends on the card.
struct FusedTuning {
  float keptInL2 = 1;  // see Streaming
  int mailSlots = 2;   // see CarryMail; 2 or more
};

FusedTuning defaultTuning(const kernels::Plan& plan, const gpu::DeviceInfo& card);

std::unique_ptr<Engine> makeFusedEngine(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                        const kernels::Plan& plan, const FusedTuning& tuning);

}  // namespace culehmer
