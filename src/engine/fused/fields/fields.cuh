// The kinds of number that the two passes transform, as the host sees them too.
#pragma once

#include "engine/dwt/kernels/types.cuh"

namespace culehmer::kernels {

// A forward transform has the powers of a root of unity, and an inverse one their inverses. Neither is
// scaled.
enum class Direction : unsigned char { kForward, kInverse };

constexpr Direction opposite(Direction direction) {
  return direction == Direction::kForward ? Direction::kInverse : Direction::kForward;
}

// Complex numbers, with the forward root exp(−2πi/n). floating.cuh has their arithmetic.
template <class Real>
struct Floating {
  using Point = ComplexOf<Real>;
  using Root = Point;
};

// The bounds of bounded.cuh hold up to here. That is 29.4 bits, which the longest lengths need to find a
// prime.
inline constexpr int kLargestPrime = 710'000'000;

// Each prime is 1 less than a multiple of this.
inline constexpr int kPrimeGrain = 256;

// re + i · im modulo the prime Q.
template <int Q>
struct alignas(8) Modular {
  int re, im;
};

// A root of unity, times 2^32 for Montgomery's products.
template <int Q>
struct alignas(8) ModularRoot {
  int re, im;
};

// GF(Q²), where all is exact: see exact_field.cuh. modular.cuh has its arithmetic.
template <int Q>
struct SmallPrime {
  using Point = Modular<Q>;
  using Root = ModularRoot<Q>;
};

// The same words are transformed in each of one or two fields.
template <class Field, class... Other>
struct FieldList {
  static_assert(sizeof...(Other) <= 1);

  // As it lies in the card's memory: a part for each field.
  struct alignas(16) Point : Field::Point, Other::Point... {};

  template <template <class> class Part>
  struct Each : Part<Field>, Part<Other>... {};

  using First = Field;
  using Last = decltype((Field{}, ..., Other{}));
};

template <class Field, class Whole>
constexpr Field::Point& partOf(Whole& point) {
  return point;
}

template <class Field, class Whole>
constexpr const Field::Point& partOf(const Whole& point) {
  return point;
}

}  // namespace culehmer::kernels
