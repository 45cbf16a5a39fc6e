// The values inside a small DFT. A product is put off until the next sum, where a fused multiply-add takes
// all or part of it for nothing.
#pragma once

#include "engine/dwt/kernels/complex.cuh"
#include "engine/fused/fields/constant_roots.cuh"

namespace culehmer::kernels {

// A forward transform has the roots exp(−2πik/n), and an inverse one their conjugates. Neither is scaled.
enum class Direction : unsigned char { kForward, kInverse };

constexpr Direction opposite(Direction direction) {
  return direction == Direction::kForward ? Direction::kInverse : Direction::kForward;
}

// `root` is as for a forward transform.
template <Direction D>
DEVICE Complex oriented(Complex root) {
  return D == Direction::kForward ? root : conjugate(root);
}

// z · scale. Once the loops are unrolled every scale is a constant, so the compiler does all the arithmetic
// on scales.
struct Term {
  Complex z;
  double scale = 1;

  [[nodiscard]] DEVICE Complex value() const { return z * scale; }
};

DEVICE Term operator*(Term a, double constant) { return {a.z, a.scale * constant}; }
DEVICE Term operator+(Term a, Term b) { return {a.z + b.z * (b.scale / a.scale), a.scale}; }
DEVICE Term operator-(Term a, Term b) { return {a.z - b.z * (b.scale / a.scale), a.scale}; }

template <Direction D>
DEVICE Term quarterTurn(Term a) {
  return {D == Direction::kForward ? Complex{a.z.im, -a.z.re} : Complex{-a.z.im, a.z.re}, a.scale};
}

// `a` times the k-th power of the N-th root of unity. Quarter turns cost nothing, and others two operations.
template <int N, Direction D>
DEVICE Term rotate(Term a, int k) {
  constexpr ConstantRoots<N> kRoots;
  if (4 * k % N != 0) {
    const Complex root = kRoots.at[k % N];
    const Term along = Term{a.z} * root.re;
    const Term across = quarterTurn<D>({a.z}) * -root.im;
    // A sum takes the scale of its first term. With the smaller part first, mirrored roots share their scale,
    // and no rounded ratio comes between them. Which is smaller is told from k, since CUDA 12.1 folds a
    // comparison of doubles too late to fold the scales after it.
    const bool isSteep = (8 * k / N + 1) % 4 >= 2;
    return (isSteep ? along + across : across + along) * a.scale;
  }
  const int quarters = 4 * k / N;
  if (quarters % 2 != 0) a = quarterTurn<D>(a);
  return quarters / 2 % 2 != 0 ? Term{{-a.z.re, -a.z.im}, a.scale} : a;
}

// z · root, for a root that is known only at run time.
struct Twiddled {
  Complex z, root;
  bool isPlain;  // a constant, which says that the root is 1
};

DEVICE Term termOf(Term a) { return a; }
DEVICE Term termOf(Twiddled a) { return {a.isPlain ? a.z : a.z * a.root}; }

struct Butterfly {
  Term sum, difference;
};

DEVICE Butterfly butterfly(Term a, Term b) { return {a + b, a - b}; }

// a − b is 2a − (a + b), so b is never formed: 6 operations in place of 8.
DEVICE Butterfly butterfly(Twiddled a, Twiddled b) {
  const Complex first = termOf(a).z;
  const Complex sum = multiplyAdd(b.z, b.root, first);
  return {{sum}, {{fma(2.0, first.re, -sum.re), fma(2.0, first.im, -sum.im)}}};
}

}  // namespace culehmer::kernels
