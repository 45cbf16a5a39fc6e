// How the two passes should use a card's L2 cache and start their blocks.
#pragma once

#include "engine/fused/passes/arguments.cuh"
#include "engine/fused/passes/plan.cuh"
#include "engine/fused/plans/variant.h"
#include "gpu/device.h"

namespace culehmer {

struct FusedHints {
  kernels::Hints column;
  kernels::Hints row;
  int tilesInCluster = 1;  // see gpu::KernelSource
};

// About as many as the card runs blocks at once.
int mailSlotsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card);

bool gainsByEarlyLoads(const kernels::Plan& plan, const gpu::DeviceInfo& card);

FusedHints hintsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card, const Variant& variant = {});

}  // namespace culehmer
