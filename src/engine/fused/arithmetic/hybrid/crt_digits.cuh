// From points to the terms of a product, with no double precision.
//
// The transform modulo Q gives a term z exactly but for a multiple of Q, as r. The one in single precision
// gives it roughly, as f. So z = r + Q · round((f − r)/Q), and the distance of that quotient from an integer
// is the round-off. A float's 24 bits and Q's 28 or 29 make about as many as a double has.
//
// Where the term's parity is known as well, so is its remainder modulo 2Q, and 2Q takes the place of Q.
#pragma once

#include "engine/dwt/kernels/rounded_digits.cuh"
#include "engine/fused/arithmetic/hybrid/hybrid_weights.cuh"
#include "engine/fused/passes/parities.cuh"

namespace culehmer::kernels {

template <int Q>
struct JoinedTerm {
  int quotient;
  unsigned remainder;

  [[nodiscard]] DEVICE long long plus(long long carry, unsigned borrow) const {
    return static_cast<long long>(multiplyAddWide(quotient, Q, carry) + (remainder + borrow));
  }
};

// Takes terms to integers from their remainders modulo `Multiple` times Q.
template <int Q, int Multiple>
class QuotientRounder {
 public:
  // `rough` times `scale` is about the term over Q.
  DEVICE JoinedTerm<Q> round(unsigned remainder, float rough, float scale) {
    constexpr float kOverPrime = 1 / static_cast<float>(Q);
    const float shortQuotient = fma(rough, scale, static_cast<float>(remainder) * -kOverPrime);
    const float biased = shortQuotient + kBias;
    worst_ = largerMagnitude(worst_, bitsOf(shortQuotient - (biased - kBias)));
    strayBits_ |= bitsOf(biased) ^ bitsOf(kBias);
    const unsigned steps = static_cast<unsigned>(bitsOf(biased)) - bitsOf(kBias);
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

template <int Q>
class Rounder<HybridFactor<Q>> {
  using Point = Hybrid<Q>::Fields::Point;
  static_assert(5LL * Q < 1LL << 32, "a remainder with its parity fits");

 public:
  // Part 0 or 1 of the point, times `scale`, whose real half also divides by Q. The result is below 2^52 in
  // size, or else the product is reported as failed.
  DEVICE JoinedTerm<Q> round(const Point& point, int part, WordWeight<Q> scale) {
    return plain_.round(remainderOf(partOf<SmallPrime<Q>>(point), part, scale),
                        roughOf(partOf<Floating<float>>(point), part), scale.real);
  }

  DEVICE JoinedTerm<Q> round(const WithParity<Point>& known, int part, WordWeight<Q> scale) {
    const unsigned remainder = remainderOf(partOf<SmallPrime<Q>>(known.point), part, scale);
    const unsigned differs = (remainder ^ (part == 0 ? known.parity : 0)) & 1;
    return withParity_.round(remainder + differs * Q, roughOf(partOf<Floating<float>>(known.point), part),
                             scale.real);
  }

  // The largest error so far. A term that was too large, infinite or NaN counts as 0.5.
  [[nodiscard]] DEVICE float worstError() const {
    return floatFromBits(largerMagnitude(bitsOf(plain_.worstError()), bitsOf(withParity_.worstError())));
  }

 private:
  static DEVICE unsigned remainderOf(Modular<Q> exact, int part, WordWeight<Q> scale) {
    return unweighted(part == 0 ? exact.re : exact.im, scale);
  }

  static DEVICE float roughOf(ComplexOf<float> rough, int part) { return part == 0 ? rough.re : rough.im; }

  QuotientRounder<Q, 1> plain_;
  QuotientRounder<Q, 2> withParity_;
};

}  // namespace culehmer::kernels
