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

// Which of a word's three factors a weight is: see Weights.
enum class WeightRole : std::uint8_t { kBlock, kInverseBlock, kThread, kStep, kInverseStep };

// A weight or its inverse, before it is rounded. It is 2^(power/N) over `oddDivisor`.
struct ExactWeight {
  mpf_class real;
  std::int64_t power;
  int oddDivisor;
  WeightRole role;
};

// How the kernels hold a weight.
template <class Factor>
class WeightFormat;

template <>
class WeightFormat<double> {
 public:
  static kernels::Precise<double> precise(const ExactWeight& weight) { return toPrecise(weight.real); }
  static kernels::StepFactor<double> step(const ExactWeight& weight) { return {precise(weight).high}; }
};

// The memory behind a kernels::WeightTable.
template <class Factor>
struct WeightBuffers {
  gpu::Buffer<kernels::Precise<Factor>> forward;
  gpu::Buffer<kernels::Precise<Factor>> inverse;

  [[nodiscard]] kernels::WeightTable<Factor> table() const { return {forward.data(), inverse.data()}; }
};

// The powers of 2 by which a table's entries are multiplied.
struct WeightScales {
  int forward, inverse;
};

// The weights of one layout, in no format yet.
class ExactWeights {
 public:
  struct ChecksumStep {
    int value, spectrum;
  };

  explicit ExactWeights(const WordLayout& layout)
      : layout_(layout), powers_(PrecisePowers::ofTwo(layout.length())) {}

  [[nodiscard]] const WordLayout& layout() const { return layout_; }

  // The word's weight to the power `sign`, times 2^doublings, over `oddDivisor`.
  [[nodiscard]] ExactWeight of(std::uint64_t word, WeightRole role, int sign, int doublings = 0,
                               int oddDivisor = 1) const;

  [[nodiscard]] ChecksumStep checksumStep(std::uint64_t word) const;

 private:
  WordLayout layout_;
  PrecisePowers powers_;
};

// A word's weight is the product of three: one for its block, one for its thread, and a step within the
// thread.
template <class Factor>
class Weights {
  using enum WeightRole;

 public:
  using WordOfEntry = std::function<std::uint64_t(int)>;

  explicit Weights(const WordLayout& layout, WeightFormat<Factor> format = {})
      : exact_(layout), format_(format) {}

  // These inverses also divide by N/2, which a forward and an inverse transform multiply by.
  [[nodiscard]] WeightBuffers<Factor> forBlocks(gpu::Device& device, int entries, const WordOfEntry& wordOf,
                                                WeightScales scales = {}) const {
    const std::uint64_t points = exact_.layout().length() / 2;
    const int twos = std::countr_zero(points);
    const auto odd = static_cast<int>(points >> twos);
    return {upload(device, entries, [&](int i) { return exact_.of(wordOf(i), kBlock, 1, scales.forward); }),
            upload(device, entries, [&](int i) {
              return exact_.of(wordOf(i), kInverseBlock, -1, scales.inverse - twos, odd);
            })};
  }

  [[nodiscard]] WeightBuffers<Factor> forThreads(gpu::Device& device, int entries,
                                                 const WordOfEntry& wordOf) const {
    return {upload(device, entries, [&](int i) { return exact_.of(wordOf(i), kThread, 1); }),
            upload(device, entries, [&](int i) { return exact_.of(wordOf(i), kThread, -1); })};
  }

  // Makes entry i the step to that word.
  template <int Count>
  void setStep(kernels::Steps<Factor, Count>& steps, int i, std::uint64_t word) const {
    const WordLayout& layout = exact_.layout();
    const unsigned wrapsFrom =
        kernels::kWholePhase - layout.geometry().phases.of(static_cast<unsigned>(word));
    const int bits = layout.bitsOf(word);
    steps.forward[i] = {format_.step(exact_.of(word, kStep, 1, -1)), wrapsFrom, bits};
    steps.inverse[i] = {format_.step(exact_.of(word, kInverseStep, -1, 1)), wrapsFrom, bits};
    const ExactWeights::ChecksumStep checksums = exact_.checksumStep(word);
    steps.spectra[i] = checksums.spectrum;
    steps.values[i] = checksums.value;
  }

 private:
  [[nodiscard]] gpu::Buffer<kernels::Precise<Factor>> upload(
      gpu::Device& device, int entries, const std::function<ExactWeight(int)>& weightOf) const {
    std::vector<kernels::Precise<Factor>> table(entries);
    for (int i = 0; i < entries; ++i) table[i] = format_.precise(weightOf(i));
    return {device, table};
  }

  ExactWeights exact_;
  WeightFormat<Factor> format_;
};

}  // namespace culehmer
