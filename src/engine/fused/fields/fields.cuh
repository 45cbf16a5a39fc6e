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

  static constexpr bool conjugateInverts(int /*order*/) { return true; }
};

inline constexpr int kQ = 0x7fffffff;  // the prime 2^31 − 1

// re + i · im modulo Q. It is *reduced* if both parts lie in [0, Q], and *loose* if they lie in [−Q, Q].
struct alignas(8) Modular {
  int re, im;
};

// A constant factor. Each part is twice the true one, and even, and lies in [−Q, Q]: see reduceDoubled.
struct alignas(8) ModularRoot {
  int re, im;
};

// GF(Q²), where all is exact. mersenne.cuh has its arithmetic.
struct Mersenne31 {
  using Point = Modular;
  using Root = ModularRoot;

  // Roots of odd order are real here, and so their own conjugates.
  static constexpr bool conjugateInverts(int order) { return (order & (order - 1)) == 0; }
};

// How many sets of roots a transform of this length needs in the field.
template <class Field>
constexpr int rootSets(int length) {
  return Field::conjugateInverts(length) ? 1 : 2;
}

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
