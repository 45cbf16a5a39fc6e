#include "engine/convolution/lengths_across.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace culehmer {

int mostTermsAcross(const gpu::DeviceInfo& card, int prime) {
  const auto fits = [&](int length) {
    return std::cmp_less_equal(kernels::sharedBytesAcross(length), card.sharedBytesPerBlock) &&
           (prime == 0 || (prime + 1) % length == 0);
  };
  int length = kernels::kLongestAcross;
  while (length > kernels::kShortestAcross && !fits(length)) length /= 2;
  return length;
}

int lengthAcross(std::size_t terms, int mostTerms) {
  if (std::cmp_greater(terms, mostTerms))
    throw std::logic_error(fmt::format("a convolution has {} terms, and {} are the most", terms, mostTerms));
  return std::max(kernels::kShortestAcross, static_cast<int>(std::bit_ceil(terms)));
}

gpu::KernelSource convolutionKernel(const FieldsInSource& fields, int length) {
  const kernels::Shape shape = kernels::shapeAcross(length);
  return {.header = fields.header,
          .function = fmt::format("convolveRuns<{}, {}>", fields.name, length),
          .argumentType = fmt::format("ConvolutionArguments<{}>", fields.name),
          .threads = shape.threads,
          .blocksPerMultiprocessor = shape.blocksPerMultiprocessor,
          .sharedBytes = static_cast<std::size_t>(kernels::sharedBytesAcross(length))};
}

// The taps lie on both sides of index 0, so a result has the index of its middle term.
std::vector<kernels::SlotsAcross> slotsAcross(int length, std::span<const Slot> to,
                                              std::span<const Slot> taps, std::span<const Slot> terms) {
  std::vector<kernels::SlotsAcross> slots(length, {kZeroSlot, kZeroSlot, kZeroSlot});
  for (std::size_t i = 0; i < terms.size(); ++i) slots[i].term = terms[i];
  for (std::size_t k = 0; k < taps.size(); ++k) slots[k].tap = slots[(length - k) % length].tap = taps[k];
  for (std::size_t m = 0; m < to.size(); ++m) slots[taps.size() - 1 + m].result = to[m];
  return slots;
}

}  // namespace culehmer
