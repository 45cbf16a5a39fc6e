// The steps of an operation on kept spectra: the part in which the GPU engines differ.
#pragma once

#include <span>

#include "engine/dwt/kernels/types.cuh"
#include "engine/spectra.h"
#include "gpu/buffer.h"

namespace culehmer {

// Each step may only queue its work. One that takes `books` adds its checksums and its round-off to them, on
// the card. Those of one that carries must have the next number in their sequence, from 1 up.
class SpectrumSteps {
 public:
  SpectrumSteps() = default;
  SpectrumSteps(const SpectrumSteps&) = delete;
  SpectrumSteps& operator=(const SpectrumSteps&) = delete;
  virtual ~SpectrumSteps() = default;

  virtual void begin(Slot to, gpu::Buffer<int>& words, kernels::IterationState* books) = 0;
  virtual void copy(Slot to, Slot from) = 0;

  // Its results are sums, which are not carried. A sum is good only for `transformBack`.
  virtual void convolve(std::span<const Slot> to, std::span<const Slot> taps,
                        std::span<const Slot> terms) = 0;

  // Either of the first two leaves terms, which one of the other two must take next.
  virtual void multiply(Slot to, Slot a, Slot b) = 0;
  virtual void transformBack(Slot sum) = 0;
  virtual void carry(Slot terms, kernels::IterationState* books) = 0;
  virtual void end(Slot terms, gpu::Buffer<int>& words, kernels::IterationState* books) = 0;
};

}  // namespace culehmer
