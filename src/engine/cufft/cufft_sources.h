// The kernels that run between cuFFT's transforms.
#pragma once

#include "engine/convolution/lengths_across.h"
#include "engine/engine.h"
#include "gpu/kernel_source.h"

namespace culehmer {

struct CufftSources {
  explicit CufftSources(Workload workload);

  gpu::KernelSource edges, begin, iterate, end;  // those that carry
  gpu::KernelSource product, keep, restore;      // those that take mirror pairs
  FieldsInSource fields;                         // for the convolution across spectra
};

}  // namespace culehmer
