// The kernels of one plan.
#pragma once

#include <vector>

#include "engine/fused/passes/plan.cuh"
#include "gpu/kernel_source.h"

namespace culehmer {

struct FusedSources {
  explicit FusedSources(const kernels::Plan& plan);

  [[nodiscard]] std::vector<gpu::KernelSource> forSquaring() const { return {iterate, end, square, begin}; }

  gpu::KernelSource begin, iterate, end;           // the column pass
  gpu::KernelSource square, keepFactor, multiply;  // the row pass
};

}  // namespace culehmer
