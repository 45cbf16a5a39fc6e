// The irrational-base DWT in two passes over memory, in our own kernels: `fused` in double precision, and
// `hybrid` with none.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/engine.h"
#include "engine/fused/passes/plan.cuh"
#include "engine/fused/plans/hints.h"
#include "gpu/device.h"

namespace culehmer {

std::unique_ptr<Engine> makeFusedEngine(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                        const kernels::Plan& plan, const FusedHints& hints,
                                        Workload workload = {});

}  // namespace culehmer
