// Between words and points with no double precision.
//
// The transform modulo Q gives a term z exactly but for a multiple of Q, as r. The one in single precision
// gives it roughly, as f. So z = r + Q · round((f − r)/Q), and the distance of that quotient from an integer
// is the round-off. A float's 24 bits and Q's 31 make two more than a double has.
#pragma once

#include "engine/dwt/kernels/rounded_digits.cuh"
#include "engine/fused/digits/digits.cuh"
#include "engine/fused/fields/mersenne.cuh"

namespace culehmer::kernels {

// A rotation lies in [0, 31]. An entry of a table or a step has 31 for 0 if 1 may be taken off after it is
// added, so that every sum lies in [0, 62].
DEVICE HybridFactor operator*(HybridFactor a, HybridFactor b) {
  return {a.real * b.real, a.rotation + b.rotation};
}

DEVICE HybridFactor operator*(Precise<HybridFactor> a, Precise<HybridFactor> b) {
  return {fma(a.high, b.high, fma(a.high, b.low, a.low * b.high)), a.rotation + b.rotation};
}

// This follows every product, even with a power of 0, and brings the rotation back from [0, 62] to [0, 31].
DEVICE HybridFactor timesPowerOfTwo(HybridFactor factor, int power) {
  const auto rotation = static_cast<unsigned>(factor.rotation + power);
  return {timesPowerOfTwo(factor.real, power), static_cast<int>(smallerWithSum(rotation, -31))};
}

DEVICE void weigh(ComplexOf<float>& point, int re, HybridFactor reWeight, int im, HybridFactor imWeight) {
  point = {static_cast<float>(re) * reWeight.real, static_cast<float>(im) * imWeight.real};
}

DEVICE void weigh(Modular& point, int re, HybridFactor reWeight, int im, HybridFactor imWeight) {
  point = {rotateBits(foldLoose(re), reWeight.rotation), rotateBits(foldLoose(im), imWeight.rotation)};
}

struct JoinedTerm {
  int quotient;
  unsigned remainder;

  [[nodiscard]] DEVICE long long plus(long long carry, unsigned borrow) const {
    return static_cast<long long>(multiplyAddWide(quotient, kQ, carry) + (remainder + borrow));
  }

  // A number from −2^24 to 2^29 + 2^24 with the same checksum. That of Q is 3.
  [[nodiscard]] DEVICE int checksum() const {
    return static_cast<int>((remainder & kChecksumMask) + (remainder >> kChecksumBits) +
                            kQ % kChecksumMask * quotient);
  }
};

template <>
class Rounder<HybridFactor> {
  using Point = Digits<Arithmetic::kHybrid>::Fields::Point;

 public:
  // Part 0 or 1 of the point, times `scale`, whose real half also divides by Q. The result is below 2^53 in
  // size, or else the product is reported as failed.
  DEVICE JoinedTerm round(const Point& point, int part, HybridFactor scale) {
    const Modular& exact = point;
    const ComplexOf<float>& rough = point;
    const int remainder = rotateBits(foldLoose(part == 0 ? exact.re : exact.im), scale.rotation);
    // 1 + r/Q to 23 bits, with no conversion.
    const float fraction = floatFromBits(bitsOf(1.0F) + (remainder >> 8));
    const float quotientLessOne = fma(part == 0 ? rough.re : rough.im, scale.real, -fraction);
    const float biased = quotientLessOne + kBias;
    worst_ = largerMagnitude(worst_, bitsOf(quotientLessOne - (biased - kBias)));
    strayBits_ |= bitsOf(biased) ^ bitsOf(kBias);
    const auto quotient = static_cast<int>(static_cast<unsigned>(bitsOf(biased)) - (bitsOf(kBias) - 1));
    return {quotient, static_cast<unsigned>(remainder)};
  }

  // The largest error so far. A term that was too large, infinite or NaN counts as 0.5.
  [[nodiscard]] DEVICE float worstError() const {
    constexpr int kMantissaBits = 23;
    return strayBits_ >> kMantissaBits == 0 ? floatFromBits(worst_) : 0.5F;
  }

 private:
  // 1.5 · 2^23. From 2^23 to 2^24 the floats are exactly the integers, and their bits count up with them.
  static constexpr float kBias = 12582912.0F;

  int worst_ = 0;  // the bits of a float
  int strayBits_ = 0;
};

}  // namespace culehmer::kernels
