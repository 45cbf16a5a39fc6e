// The kernels of one plan.
#pragma once

#include <vector>

#include "engine/fused/kernels/plan.cuh"
#include "gpu/kernel_source.h"

namespace culehmer {

struct FusedSources {
  explicit FusedSources(const kernels::Plan& plan);

  [[nodiscard]] std::vector<gpu::KernelSource> all() const {
    return {begin, iterate, end, square, keepFactor, multiply};
  }

  gpu::KernelSource begin, iterate, end;           // the column pass
  gpu::KernelSource square, keepFactor, multiply;  // the row pass
};

}  // namespace culehmer
