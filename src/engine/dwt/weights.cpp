#include "engine/dwt/weights.h"

#include <vector>

namespace culehmer {
namespace {

kernels::Precise reciprocal(const mpf_class& value, double divisor) {
  return toPrecise(mpf_class(1 / value / divisor, PrecisePowers::kBits));
}

}  // namespace

WeightBuffers Weights::forBlocks(gpu::Device& device, int entries, const WordOfEntry& wordOf) const {
  return upload(device, entries, wordOf, static_cast<double>(layout_.length()) / 2);
}

WeightBuffers Weights::forThreads(gpu::Device& device, int entries, const WordOfEntry& wordOf) const {
  return upload(device, entries, wordOf, 1);
}

kernels::Step Weights::forwardStep(std::uint64_t word) const {
  return {.factor = toPrecise(of(word)).high,
          .phase = layout_.phases().of(static_cast<unsigned>(word)),
          .bits = layout_.bitsOf(word)};
}

kernels::Step Weights::inverseStep(std::uint64_t word) const {
  kernels::Step step = forwardStep(word);
  step.factor = reciprocal(of(word), 1).high;
  return step;
}

WeightBuffers Weights::upload(gpu::Device& device, int entries, const WordOfEntry& wordOf,
                              double divisor) const {
  std::vector<kernels::Precise> forward;
  std::vector<kernels::Precise> inverse;
  for (int entry = 0; entry < entries; ++entry) {
    const mpf_class weight = of(wordOf(entry));
    forward.push_back(toPrecise(weight));
    inverse.push_back(reciprocal(weight, divisor));
  }
  return {.forward = {device, forward}, .inverse = {device, inverse}};
}

}  // namespace culehmer
