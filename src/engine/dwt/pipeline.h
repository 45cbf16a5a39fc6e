// The steps of a product on the card: the part in which the GPU engines differ.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "common/errors.h"
#include "engine/dwt/kernels/types.cuh"
#include "engine/dwt/spectra/spectrum_steps.h"
#include "gpu/buffer.h"

namespace culehmer {

// Throws CardBusy if a block gave up waiting for another.
inline void requireNoStall(const kernels::IterationState& state) {
  if (state.stalled != 0) throw CardStalled("the card did not pass on a carry in time");
}

// Each step only queues its work. Squarings go: begin, square, carry, square, carry … square, end.
class Pipeline {
 public:
  explicit Pipeline(gpu::Device& device) : state_(device, 1) {}
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  virtual ~Pipeline() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] gpu::Buffer<kernels::IterationState>& state() { return state_; }

  virtual void begin(gpu::Buffer<int>& words) = 0;
  virtual void square() = 0;
  virtual void carry() = 0;
  virtual void end(gpu::Buffer<int>& words) = 0;

  // In place of `square`: the first keeps what was begun, and the second multiplies what is begun next by it.
  virtual void keepFactor() = 0;
  virtual void multiply() = 0;

  // In place of `end`, after `multiply`.
  virtual void endProduct(gpu::Buffer<int>& words) { end(words); }

  // They share this one's tables, so it must outlive them.
  [[nodiscard]] virtual std::unique_ptr<SpectrumSteps> openSpectra(std::size_t slots) = 0;

 private:
  gpu::Buffer<kernels::IterationState> state_;
};

}  // namespace culehmer
