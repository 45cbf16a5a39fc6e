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

  // A fold finds its multiple of Q from the number's high 16 bits and a reciprocal of 8, which takes no wide
  // product. Its bound has a term for rounding the multiple, one for the reciprocal, and one for the low
  // bits.
  static constexpr int kFoldShift = 19;
  static constexpr long long kReciprocal = ((1LL << (16 + kFoldShift)) + Q / 2) / Q;
  static constexpr long long kFolded = Q / 2 + (Q >> (kFoldShift - 14)) + (1 << 16) + 1;
  static_assert(kReciprocal < 256);

  // Shoup's product by a constant, whose quotient is ExactField::quotientOf. Both products overflow, but
  // their difference does not.
  [[nodiscard]] DEVICE Bounded times(int factor, int quotient) const {
    const unsigned multiple = nearestMultiple(value, quotient);
    return {static_cast<int>(static_cast<unsigned>(value) * factor - multiple * Q), boundOfShoup(bound)};
  }

  [[nodiscard]] DEVICE Bounded folded() const {
    const int multiple = multiplyAddHighShort(value, kReciprocal, 1 << (kFoldShift - 1)) >> kFoldShift;
    return {static_cast<int>(value - static_cast<unsigned>(multiple) * Q), kFolded};
  }

  // A choice and not a branch, which would take the compiler ten times as long to clear away.
  [[nodiscard]] DEVICE Bounded foldedIf(bool isNeeded) const {
    const Bounded small = folded();
    return {isNeeded ? small.value : value, isNeeded ? small.bound : bound};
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

// Shoup's method for Σ x[i] · Factors[i]. Constants bring their quotients for nothing, so up to three terms
// this costs less than Montgomery's. The quotient of a constant c is off by (c · 2^32 modulo Q)/Q.
template <long long... Factors, int Q, class... Others>
DEVICE Bounded<Q> weightedSum(Bounded<Q> first, Others... others) {
  static_assert(sizeof...(Factors) * (kAnyInt * Q >> 33) + Q / 2 < kAnyInt);
  constexpr int kFactors[] = {kExactField<Q>.least(Factors)...};
  constexpr int kQuotients[] = {kExactField<Q>.quotientOf(kExactField<Q>.least(Factors))...};
  constexpr long long kErrors[] = {kExactField<Q>.forMontgomery(Factors)...};
  const Bounded<Q> x[] = {first, others...};
  unsigned long long multiple = 1U << 31;
  unsigned sum = 0;
  long long error = 0;
  UNROLL for (unsigned i = 0; i < sizeof...(Factors); ++i) {
    multiple = multiplyAddWide(x[i].value, kQuotients[i], multiple);
    sum += static_cast<unsigned>(x[i].value) * kFactors[i];
    error += x[i].bound * (kErrors[i] < 0 ? -kErrors[i] : kErrors[i]);
  }
  return {static_cast<int>(sum - highHalf(multiple) * Q), Q / 2 + (error >> 32) + 1};
}

// A sum of so many products, in 64 bits.
template <int Q, int Terms>
struct WideSum {
  static constexpr long long kLargestProduct = 1LL << 60;
  static_assert(Terms * (kLargestProduct >> 32) + Q / 2 < kAnyInt);

  unsigned long long value;
  long long bound;

  // The sum over 2^32, by Montgomery's method: a multiple of Q clears its low half.
  [[nodiscard]] DEVICE Bounded<Q> reduced() const {
    // Q + 1 has 8 or more factors of 2, so its fourth power is 0 modulo 2^32, and this is −1/Q.
    static_assert((Q + 1) % kPrimeGrain == 0);
    constexpr unsigned kNext = Q + 1U;
    constexpr unsigned kClears = (1 + kNext) * (1 + kNext * kNext);
    const unsigned long long cleared = multiplyAddWide(static_cast<int>(lowHalf(value) * kClears), Q, value);
    return {static_cast<int>(highHalf(cleared)), Q / 2 + (bound >> 32) + 1};
  }
};

// It is not formed until it is known what it starts from, since the card adds a sum to it, or takes one from
// it, for nothing. A negative factor would cost more than its one instruction: the assembler then splits the
// product in two.
template <int Q>
struct Product {
  int a, b;
  long long bound;

  [[nodiscard]] DEVICE WideSum<Q, 1> alone() const { return {multiplyWide(a, b), bound}; }
  [[nodiscard]] DEVICE Bounded<Q> reduced() const { return (*this + WideSum<Q, 0>{0, 0}).reduced(); }

  template <int Terms>
  DEVICE WideSum<Q, Terms + 1> operator+(WideSum<Q, Terms> sum) const {
    return {multiplyAddWide(a, b, sum.value), bound + sum.bound};
  }

  template <int Terms>
  DEVICE WideSum<Q, Terms + 1> operator-(WideSum<Q, Terms> sum) const {
    return {multiplyWide(a, b) - sum.value, bound + sum.bound};
  }

  DEVICE WideSum<Q, 2> operator+(Product other) const { return *this + other.alone(); }
  DEVICE WideSum<Q, 2> operator-(Product other) const { return *this - other.alone(); }
};

template <int Q>
DEVICE Product<Q> operator*(Bounded<Q> a, Bounded<Q> b) {
  constexpr long long kLargest = WideSum<Q, 1>::kLargestProduct;
  static_assert(Bounded<Q>::kFolded * kAnyInt <= kLargest);
  const Bounded<Q> factor = a.foldedIf(a.bound * b.bound > kLargest);
  return {factor.value, b.value, factor.bound * b.bound};
}

}  // namespace culehmer::kernels
