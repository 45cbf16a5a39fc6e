// Between words and points with no double precision.
//
// The transform modulo Q gives a term z exactly but for a multiple of Q, as r. The one in single precision
// gives it roughly, as f. So z = r + Q · round((f − r)/Q), and the distance of that quotient from an integer
// is the round-off. A float's 24 bits and Q's 31 make two more than a double has.
//
// Where the term's parity is known as well, so is its remainder modulo 2Q, and 2Q takes the place of Q.
#pragma once

#include "engine/dwt/kernels/rounded_digits.cuh"
#include "engine/fused/arithmetic/hybrid/hybrid.cuh"
#include "engine/fused/fields/mersenne.cuh"
#include "engine/fused/passes/parities.cuh"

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
  return {timesPowerOfTwo(factor.real, power), static_cast<int>(smallerWithSum(rotation, 0U - 31))};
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
};

using HybridPoint = Hybrid::Fields::Point;

// Takes terms to integers from their remainders modulo `Multiple` times Q.
template <int Multiple>
class QuotientRounder {
 public:
  // `rough` times `scale` is about the term over Q.
  DEVICE JoinedTerm round(unsigned remainder, float rough, float scale) {
    // Multiple + remainder/Q to 23 bits, with no conversion.
    const float fraction =
        floatFromBits(bitsOf(float{Multiple}) + static_cast<int>(remainder / (Multiple << 8)));
    const float shortQuotient = fma(rough, scale, -fraction);
    const float biased = shortQuotient + kBias;
    worst_ = largerMagnitude(worst_, bitsOf(shortQuotient - (biased - kBias)));
    strayBits_ |= bitsOf(biased) ^ bitsOf(kBias);
    const unsigned steps = static_cast<unsigned>(bitsOf(biased)) - (bitsOf(kBias) - 1);
    return {static_cast<int>(Multiple * steps), remainder};
  }

  [[nodiscard]] DEVICE float worstError() const {
    constexpr int kFreeBits = 22;  // so that there are under 2^21 steps either way
    return strayBits_ >> kFreeBits == 0 ? floatFromBits(worst_) * (1.0F / Multiple) : 0.5F;
  }

 private:
  // From 2^23 to 2^24 the floats are exactly the integers, and their bits count up with them. From there to
  // 2^25 they are the even ones.
  static constexpr float kBias = Multiple * 0x1.4p23F;

  int worst_ = 0;  // the bits of a float
  int strayBits_ = 0;
};

template <>
class Rounder<HybridFactor> {
 public:
  // Part 0 or 1 of the point, times `scale`, whose real half also divides by Q. The result is below 2^53 in
  // size, or else the product is reported as failed.
  DEVICE JoinedTerm round(const HybridPoint& point, int part, HybridFactor scale) {
    return plain_.round(remainderOf(point, part, scale), roughOf(point, part), scale.real);
  }

  DEVICE JoinedTerm round(const WithParity<HybridPoint>& known, int part, HybridFactor scale) {
    const unsigned remainder = remainderOf(known.point, part, scale);
    const unsigned differs = (remainder ^ (part == 0 ? known.parity : 0)) & 1;
    return withParity_.round(remainder + differs * kQ, roughOf(known.point, part), scale.real);
  }

  // The largest error so far. A term that was too large, infinite or NaN counts as 0.5.
  [[nodiscard]] DEVICE float worstError() const {
    return floatFromBits(largerMagnitude(bitsOf(plain_.worstError()), bitsOf(withParity_.worstError())));
  }

 private:
  static DEVICE unsigned remainderOf(Modular exact, int part, HybridFactor scale) {
    return rotateBits(foldLoose(part == 0 ? exact.re : exact.im), scale.rotation);
  }

  static DEVICE float roughOf(ComplexOf<float> rough, int part) { return part == 0 ? rough.re : rough.im; }

  QuotientRounder<1> plain_;
  QuotientRounder<2> withParity_;
};

}  // namespace culehmer::kernels
