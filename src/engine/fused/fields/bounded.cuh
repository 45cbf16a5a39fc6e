// Numbers modulo a prime Q of 28 or 29 bits, held in an int with their sign. Several can be added before the
// int is full, and a product takes any int, so a number seldom has to be *folded* back.
//
// Each carries a bound on its size, and each operation folds an operand wherever the bounds say that it could
// overflow. Once the loops are unrolled every bound is a constant. So the compiler proves that each sum fits,
// and the card sees only the folds that it could not do without.
#pragma once

#include "engine/fused/fields/exact_field.cuh"
#include "engine/fused/fields/fields.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

inline constexpr long long kAnyInt = 0x7fffffff;

// The whole number nearest to x · quotient / 2^32, plus `offset`, which costs nothing.
DEVICE unsigned nearestMultiple(int x, int quotient, long long offset = 0) {
  return highHalf(multiplyAddWide(x, quotient, (offset << 32) + (1LL << 31)));
}

template <int Q>
struct Bounded {
  static_assert(Q <= kLargestPrime);

  int value;
  long long bound = kAnyInt;

  // The bound after `times`: half of Q for rounding the multiple, and the rest for rounding the quotient.
  static constexpr long long boundOfShoup(long long bound) { return Q / 2 + (bound * Q >> 33) + 1; }
  static constexpr long long kFolded = boundOfShoup(kAnyInt);

  // Shoup's product by a constant, whose quotient is ExactField::quotientOf. Both products overflow, but
  // their difference does not.
  [[nodiscard]] DEVICE Bounded times(int factor, int quotient) const {
    const unsigned multiple = nearestMultiple(value, quotient);
    return {static_cast<int>(static_cast<unsigned>(value) * factor - multiple * Q), boundOfShoup(bound)};
  }

  template <long long Factor>
  [[nodiscard]] DEVICE Bounded times() const {
    constexpr int kFactor = kExactField<Q>.least(Factor);
    constexpr int kQuotient = kExactField<Q>.quotientOf(kFactor);
    return times(kFactor, kQuotient);
  }

  // A choice and not a branch, which would take the compiler ten times as long to clear away.
  [[nodiscard]] DEVICE Bounded foldedIf(bool isNeeded) const {
    const Bounded folded = times<1>();
    return {isNeeded ? folded.value : value, isNeeded ? folded.bound : bound};
  }

  [[nodiscard]] DEVICE int within(long long limit) const { return foldedIf(bound > limit).value; }

  DEVICE Bounded operator-() const { return {-value, bound}; }

  DEVICE Bounded operator+(Bounded other) const { return plus(1, other); }
  DEVICE Bounded operator-(Bounded other) const { return plus(-1, other); }

 private:
  // If need be it folds the larger, and then the other if that was not enough.
  [[nodiscard]] DEVICE_ONCE Bounded plus(int sign, Bounded other) const {
    static_assert(2 * kFolded <= kAnyInt);
    const bool overflows = bound + other.bound > kAnyInt;
    const Bounded a = foldedIf(overflows && (bound >= other.bound || bound + kFolded > kAnyInt));
    const Bounded b = other.foldedIf(a.bound + other.bound > kAnyInt);
    return {a.value + sign * b.value, a.bound + b.bound};
  }
};

// Σ a[i] · b[i] / 2^32, by Montgomery's method: a multiple of Q clears the low half of the sum.
template <int Q, int N>
DEVICE_ONCE Bounded<Q> dot(const Bounded<Q> (&a)[N], const Bounded<Q> (&b)[N]) {
  constexpr long long kLargestProduct = 1LL << 60;
  static_assert(Bounded<Q>::kFolded * kAnyInt <= kLargestProduct);
  static_assert(N * (kLargestProduct >> 32) + Q / 2 < kAnyInt);
  unsigned long long sum = 0;
  long long bound = 0;
  UNROLL for (int i = 0; i < N; ++i) {
    const Bounded<Q> factor = a[i].foldedIf(a[i].bound * b[i].bound > kLargestProduct);
    sum = multiplyAddWide(factor.value, b[i].value, sum);
    bound += factor.bound * b[i].bound;
  }
  // Q + 1 has 8 or more factors of 2, so its fourth power is 0 modulo 2^32, and this is −1/Q.
  static_assert((Q + 1) % kPrimeGrain == 0);
  constexpr unsigned kNext = Q + 1U;
  constexpr unsigned kClears = (1 + kNext) * (1 + kNext * kNext);
  sum = multiplyAddWide(static_cast<int>(lowHalf(sum) * kClears), Q, sum);
  return {static_cast<int>(highHalf(sum)), Q / 2 + (bound >> 32) + 1};
}

// A constant, as `dot` takes it.
template <int Q, long long Factor>
DEVICE Bounded<Q> montgomeryConstant() {
  constexpr int kValue = kExactField<Q>.forMontgomery(Factor);
  return {kValue, kValue < 0 ? -kValue : kValue};
}

}  // namespace culehmer::kernels
