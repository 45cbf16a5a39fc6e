// The weights that make a cyclic convolution of the words a product modulo 2^p − 1.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/dwt/precise_powers.h"
#include "engine/dwt/word_layout.h"
#include "gpu/buffer.h"

namespace culehmer {

// A weight or its inverse, before it is rounded.
struct ExactWeight {
  mpf_class real;
  std::int64_t power;    // it is 2^(power/length), apart from an odd divisor
  std::uint64_t length;  // N
  bool mayBeHalved;      // by the kernel that uses it, or else it may be doubled
};

// How the kernels hold a weight. kUnit is what their inverse weights also divide by.
template <class Factor>
struct WeightFormat;

template <>
struct WeightFormat<double> {
  static constexpr double kUnit = 1;
  static kernels::Precise<double> precise(const ExactWeight& weight) { return toPrecise(weight.real); }
  static double rounded(const ExactWeight& weight) { return precise(weight).high; }
};

// The memory behind a kernels::WeightTable.
template <class Factor>
struct WeightBuffers {
  gpu::Buffer<kernels::Precise<Factor>> forward;
  gpu::Buffer<kernels::Precise<Factor>> inverse;

  [[nodiscard]] kernels::WeightTable<Factor> table() const { return {forward.data(), inverse.data()}; }
};

// A word's weight is the product of three: one for its block, one for its thread, and a step within the
// thread.
class Weights {
 public:
  using WordOfEntry = std::function<std::uint64_t(int)>;

  // The powers of 2 by which a table's entries are multiplied.
  struct Scales {
    int forward, inverse;
  };

  explicit Weights(const WordLayout& layout)
      : layout_(layout), powers_(PrecisePowers::ofTwo(layout.length())) {}

  // These inverses also divide by N/2, which a forward and an inverse transform multiply by.
  template <class Factor>
  [[nodiscard]] WeightBuffers<Factor> forBlocks(gpu::Device& device, int entries, const WordOfEntry& wordOf,
                                                Scales scales = {}) const {
    const std::uint64_t points = layout_.length() / 2;
    const int twos = std::countr_zero(points);
    return upload<Factor>(device, entries, wordOf, {scales.forward, scales.inverse - twos},
                          static_cast<double>(points >> twos) * WeightFormat<Factor>::kUnit);
  }

  template <class Factor>
  [[nodiscard]] WeightBuffers<Factor> forThreads(gpu::Device& device, int entries,
                                                 const WordOfEntry& wordOf) const {
    return upload<Factor>(device, entries, wordOf, {}, 1);
  }

  // Makes entry i the step to that word.
  template <class Factor, int Count>
  void setStep(kernels::Steps<Factor, Count>& steps, int i, std::uint64_t word) const {
    const unsigned wrapsFrom =
        kernels::kWholePhase - layout_.geometry().phases.of(static_cast<unsigned>(word));
    const int bits = layout_.bitsOf(word);
    steps.forward[i] = {WeightFormat<Factor>::rounded(exact(word, 1, -1, false)), wrapsFrom, bits};
    steps.inverse[i] = {WeightFormat<Factor>::rounded(exact(word, -1, 1, true)), wrapsFrom, bits};
    const ChecksumStep checksums = checksumStep(word);
    steps.spectra[i] = checksums.spectrum;
    steps.values[i] = checksums.value;
  }

 private:
  struct ChecksumStep {
    int value, spectrum;
  };

  // The word's weight to the power `sign`, times 2^doublings.
  [[nodiscard]] ExactWeight exact(std::uint64_t word, int sign, int doublings, bool mayBeHalved) const;

  [[nodiscard]] ChecksumStep checksumStep(std::uint64_t word) const;

  template <class Factor>
  [[nodiscard]] WeightBuffers<Factor> upload(gpu::Device& device, int entries, const WordOfEntry& wordOf,
                                             Scales scales, double oddDivisor) const {
    std::vector<kernels::Precise<Factor>> forward;
    std::vector<kernels::Precise<Factor>> inverse;
    for (int entry = 0; entry < entries; ++entry) {
      ExactWeight reciprocal = exact(wordOf(entry), -1, scales.inverse, false);
      reciprocal.real /= oddDivisor;
      forward.push_back(WeightFormat<Factor>::precise(exact(wordOf(entry), 1, scales.forward, true)));
      inverse.push_back(WeightFormat<Factor>::precise(reciprocal));
    }
    return {.forward = {device, forward}, .inverse = {device, inverse}};
  }

  WordLayout layout_;
  PrecisePowers powers_;
};

}  // namespace culehmer
