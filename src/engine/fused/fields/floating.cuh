// The small DFTs in floating point. A product is put off until the next sum, where a fused multiply-add takes
// all or part of it for nothing.
#pragma once

#include "engine/dwt/kernels/complex.cuh"
#include "engine/fused/fields/constant_roots.cuh"
#include "engine/fused/fields/dft.cuh"

namespace culehmer::kernels {

// z · scale. Once the loops are unrolled every scale is a constant, so the compiler does all the arithmetic
// on scales, and the card sees no double of theirs.
template <class Real>
struct Scaled {
  ComplexOf<Real> z;
  double scale = 1;

  [[nodiscard]] DEVICE ComplexOf<Real> over(double unit) const { return z * static_cast<Real>(scale / unit); }

  DEVICE Scaled operator*(double constant) const { return {z, scale * constant}; }
  DEVICE Scaled operator+(Scaled b) const { return {z + b.over(scale), scale}; }
  DEVICE Scaled operator-(Scaled b) const { return {z - b.over(scale), scale}; }
};

template <Direction D, class Real>
DEVICE Scaled<Real> quarterTurn(Scaled<Real> a) {
  using Z = ComplexOf<Real>;
  return {D == Direction::kForward ? Z{a.z.im, -a.z.re} : Z{-a.z.im, a.z.re}, a.scale};
}

// `a` times the K-th power of the N-th root of unity. Quarter turns cost nothing, and others two operations.
template <int N, int K, Direction D, class Real>
DEVICE Scaled<Real> rotate(Scaled<Real> a) {
  if constexpr (4 * K % N != 0) {
    constexpr Complex kRoot = constantRoot(K % N, N);
    const Scaled<Real> along = Scaled<Real>{a.z} * kRoot.re;
    const Scaled<Real> across = quarterTurn<D>(Scaled<Real>{a.z}) * -kRoot.im;
    // A sum takes the scale of its first term. With the smaller part first, mirrored roots share their scale,
    // and no rounded ratio comes between them.
    constexpr bool kIsSteep = (8 * K / N + 1) % 4 >= 2;
    return (kIsSteep ? along + across : across + along) * a.scale;
  } else {
    constexpr int kQuarters = 4 * K / N % 4;
    if (kQuarters % 2 != 0) a = quarterTurn<D>(a);
    return kQuarters >= 2 ? Scaled<Real>{{-a.z.re, -a.z.im}, a.scale} : a;
  }
}

// z · root, for a root that is known only at run time.
template <class Real>
struct Twiddled {
  ComplexOf<Real> z, root;
  bool isPlain;  // a constant, which says that the root is 1
};

template <class Real>
DEVICE Scaled<Real> valueOf(Twiddled<Real> a) {
  return {a.isPlain ? a.z : a.z * a.root};
}

// a − b is 2a − (a + b), so b is never formed: 6 operations in place of 8.
template <class Real>
DEVICE Butterfly<Scaled<Real>> butterfly(Twiddled<Real> a, Twiddled<Real> b) {
  const ComplexOf<Real> first = valueOf(a).z;
  const ComplexOf<Real> sum = multiplyAdd(b.z, b.root, first);
  return {{sum}, {{fma(Real{2}, first.re, -sum.re), fma(Real{2}, first.im, -sum.im)}}};
}

// Outputs j and N − j share their sums over cosines and over sines.
template <Direction D, class Input, class Real, int N>
DEVICE void oddPrimeDft(const Input (&in)[N], Scaled<Real> (&out)[N]) {
  constexpr ConstantRoots<N> kRoots;
  constexpr int kHalf = N / 2;
  const Scaled<Real> first = valueOf(in[0]);
  Butterfly<Scaled<Real>> pairs[kHalf + 1];
  out[0] = first;
  UNROLL for (int m = 1; m <= kHalf; ++m) {
    pairs[m] = butterfly(in[m], in[N - m]);
    out[0] = out[0] + pairs[m].sum;
  }
  UNROLL for (int j = 1; j <= kHalf; ++j) {
    Scaled<Real> even = first + pairs[1].sum * kRoots.at[j].re;
    Scaled<Real> odd = pairs[1].difference * -kRoots.at[j].im;
    UNROLL for (int m = 2; m <= kHalf; ++m) {
      even = even + pairs[m].sum * kRoots.at[j * m % N].re;
      odd = odd + pairs[m].difference * -kRoots.at[j * m % N].im;
    }
    out[j] = even + quarterTurn<D>(odd);
    out[N - j] = even - quarterTurn<D>(odd);
  }
}

template <Direction D, class Real, class Input, int N>
DEVICE void dftInto(ComplexOf<Real> (&x)[N], const Input (&in)[N]) {
  Scaled<Real> out[N];
  anyDft<D>(in, out);
  UNROLL for (int j = 0; j < N; ++j) x[j] = out[j].over(1);
}

// The rest is what the passes ask of any field: see dft.cuh.

template <Direction D, class Real, int N>
DEVICE_ONCE void dft(ComplexOf<Real> (&x)[N]) {
  Scaled<Real> in[N];
  UNROLL for (int m = 0; m < N; ++m) in[m] = {x[m]};
  dftInto<D>(x, in);
}

template <Direction D, class Real, int N, class RootOf>
DEVICE void twiddleThenDft(ComplexOf<Real> (&x)[N], RootOf rootOf) {
  Twiddled<Real> in[N];
  in[0] = {.z = x[0], .root = {1, 0}, .isPlain = true};
  UNROLL for (int m = 1; m < N; ++m) in[m] = {.z = x[m], .root = rootOf(m), .isPlain = false};
  dftInto<D>(x, in);
}

template <class Real>
DEVICE ComplexOf<Real> reduced(ComplexOf<Real> z) {
  return z;
}

template <class Real>
DEVICE ComplexOf<Real> inverseIf(ComplexOf<Real> root, bool isWanted) {
  return isWanted ? conjugate(root) : root;
}

template <int N, int K, class Real>
DEVICE ComplexOf<Real> quarterOfRotated(ComplexOf<Real> root) {
  return rotate<N, K, Direction::kForward>(Scaled<Real>{root * Real{0.25}}).over(1);
}

template <class Real>
DEVICE ComplexOf<Real> keptFactor(ComplexOf<Real> factor) {
  return factor;
}

template <class Real>
DEVICE ComplexOf<Real> usableFactor(ComplexOf<Real> kept) {
  return kept;
}

template <int N, class Real>
DEVICE ComplexOf<Real> dividedBy(ComplexOf<Real> z) {
  constexpr Real kInverse = Real{1} / N;
  return z * kInverse;
}

}  // namespace culehmer::kernels
