#include "engine/dwt/weights.h"

#include <cmath>

namespace culehmer {

ExactWeight ExactWeights::of(std::uint64_t word, WeightRole role, int sign, int doublings,
                             int oddDivisor) const {
  const std::uint64_t phase = layout_.phaseOf(word);
  mpf_class real = powers_.power(phase).re;
  if (sign < 0) real = 1 / real;
  real *= std::ldexp(1.0, doublings);
  real /= oddDivisor;
  const auto length = static_cast<std::int64_t>(layout_.length());
  return {real, sign * static_cast<std::int64_t>(phase) + doublings * length, oddDivisor, role};
}

// Both are halved, as a Step's factor is.
ExactWeights::ChecksumStep ExactWeights::checksumStep(std::uint64_t word) const {
  using kernels::kChecksumBits;
  const int weightsPower =
      rotationOf(static_cast<std::int64_t>(layout_.phaseOf(word)), layout_.length(), kChecksumBits);
  const auto halved = [](std::uint64_t power) { return 1 << (power + kChecksumBits - 1) % kChecksumBits; };
  return {.value = halved(layout_.firstBitOf(word)), .spectrum = halved(weightsPower)};
}

}  // namespace culehmer
