// The kernels of one plan.
#pragma once

#include <vector>

#include "engine/convolution/lengths_across.h"
#include "engine/engine.h"
#include "engine/fused/passes/plan.cuh"
#include "gpu/kernel_source.h"

namespace culehmer {

struct FusedSources {
  explicit FusedSources(const kernels::Plan& forSquares, Workload workload = {});

  kernels::Plan plan;  // with the changes that the workload needs

  gpu::KernelSource begin, iterate, end, endProduct;   // the column pass
  gpu::KernelSource square, keep, multiply, fromKept;  // the row pass
  FieldsInSource fields;                               // for the convolution across spectra

  std::vector<gpu::KernelSource> needed;  // by the workload, the slowest to compile first
};

// As C++ spells it.
std::string inSource(const kernels::Shape& shape);

}  // namespace culehmer
