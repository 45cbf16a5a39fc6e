// How the two passes should use a card's L2 cache.
#pragma once

#include "engine/fused/kernels/arguments.cuh"
#include "engine/fused/kernels/plan.cuh"
#include "gpu/device.h"

namespace culehmer {

struct FusedHints {
  kernels::Hints column;
  kernels::Hints row;
};

FusedHints hintsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card);

}  // namespace culehmer
