// A guess at how fast a plan is, which decides only what a search tries first.
#pragma once

#include <vector>

#include "engine/fused/passes/plan.cuh"
#include "gpu/device.h"

namespace culehmer {

inline constexpr int kRegisters = 65536;  // of a multiprocessor

struct Stage {
  int radix;
  int tasks;  // of a block
};

std::vector<Stage> stagesOf(const kernels::Shape& shape);

// The fewest with which a thread spills little.
int registersFor(const kernels::Shape& shape);

// For a point, in no particular unit.
double roughCostOf(const kernels::Plan& plan, const gpu::DeviceInfo& card);

}  // namespace culehmer
