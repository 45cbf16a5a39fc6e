// Between words and points in double precision, where a term is rounded to the nearest integer.
#pragma once

#include "engine/dwt/kernels/complex.cuh"

namespace culehmer::kernels {

// Whether a word's doubling is better found by isBelowByClamp. Beside integer transforms it costs up to 8%.
template <class Factor>
inline constexpr bool kGainsByClamp = false;

template <>
inline constexpr bool kGainsByClamp<double> = true;

// With one rounding.
DEVICE double operator*(Precise<double> a, Precise<double> b) {
  return fma(a.high, b.high, fma(a.high, b.low, a.low * b.high));
}

DEVICE double operator*(double thread, StepFactor<double> step) { return thread * step.real; }

// Makes `point` of two words and their weights.
DEVICE void weigh(Complex& point, int re, double reWeight, int im, double imWeight) {
  point = {re * reWeight, im * imWeight};
}

struct RoundedTerm {
  // 1.5 · 2^52. From 2^52 to 2^53 the doubles are exactly the integers, and their bits count up with them.
  static constexpr double kBias = 6755399441055744.0;

  double biased;

  // The low half of the bias is 0, which leaves room there for the borrow: one addition takes all three.
  [[nodiscard]] DEVICE long long plus(long long carry, unsigned borrow) const {
    const auto bits = [](double value) { return static_cast<unsigned long long>(bitsOf(value)); };
    return static_cast<long long>(bits(biased) + carry + ((0 - bits(kBias)) | borrow));
  }
};

// Takes the terms of a product back to integers, and watches how far they were from them.
template <class Factor>
class Rounder;

template <>
class Rounder<double> {
 public:
  // Part 0 or 1 of the point, times `scale`, rounded. The result is below 2^51 in size, or else the product
  // is reported as failed.
  DEVICE RoundedTerm round(Complex point, int part, double scale) {
    const double value = part == 0 ? point.re : point.im;
    const double biased = fma(value, scale, kBias);
    worst_ = largerMagnitude(worst_, highHalf(fma(value, scale, kBias - biased)));
    strayBits_ |= highHalf(biased) ^ highHalf(kBias);
    return {biased};
  }

  // The largest error so far. A term that was too large, infinite or NaN counts as 0.5.
  [[nodiscard]] DEVICE float worstError() const {
    constexpr int kMantissaBits = 20;
    return strayBits_ >> kMantissaBits == 0 ? static_cast<float>(withHighHalf(0, worst_)) : 0.5F;
  }

 private:
  static constexpr double kBias = RoundedTerm::kBias;

  int worst_ = 0;  // the high half of a double
  int strayBits_ = 0;
};

}  // namespace culehmer::kernels
