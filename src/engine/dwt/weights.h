// The weights that make a cyclic convolution of the words a product modulo 2^p − 1.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/dwt/precise_powers.h"
#include "engine/dwt/word_layout.h"
#include "gpu/buffer.h"

namespace culehmer {

// The memory behind a kernels::WeightTable.
struct WeightBuffers {
  gpu::Buffer<kernels::Precise> forward;
  gpu::Buffer<kernels::Precise> inverse;

  [[nodiscard]] kernels::WeightTable table() const { return {forward.data(), inverse.data()}; }
};

// A word's weight is the product of three: one for its block, one for its thread, and a step within the
// thread.
class Weights {
 public:
  using WordOfEntry = std::function<std::uint64_t(int)>;

  explicit Weights(const WordLayout& layout)
      : layout_(layout), powers_(PrecisePowers::ofTwo(layout.length())) {}

  // These inverses also divide by N/2, which a forward and an inverse transform multiply by.
  [[nodiscard]] WeightBuffers forBlocks(gpu::Device& device, int entries, const WordOfEntry& wordOf) const;
  [[nodiscard]] WeightBuffers forThreads(gpu::Device& device, int entries, const WordOfEntry& wordOf) const;
  [[nodiscard]] kernels::Step forwardStep(std::uint64_t word) const;
  [[nodiscard]] kernels::Step inverseStep(std::uint64_t word) const;

 private:
  [[nodiscard]] mpf_class of(std::uint64_t word) const { return powers_.power(layout_.phaseOf(word)).re; }
  [[nodiscard]] WeightBuffers upload(gpu::Device& device, int entries, const WordOfEntry& wordOf,
                                     double divisor) const;

  WordLayout layout_;
  PrecisePowers powers_;
};

}  // namespace culehmer
