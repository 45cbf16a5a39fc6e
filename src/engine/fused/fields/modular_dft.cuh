// The small DFTs in GF(Q²). They have the form that they have among the complex numbers.
#pragma once

#include "engine/fused/fields/dft.cuh"
#include "engine/fused/fields/modular.cuh"

namespace culehmer::kernels {

template <Direction D, int Q>
DEVICE BoundedPoint<Q> quarterTurn(BoundedPoint<Q> a) {
  if constexpr (D == Direction::kForward) return {a.im, -a.re};
  return {-a.im, a.re};
}

// `a` times the K-th power of the N-th root of unity. Quarter turns cost nothing, and the parts of an eighth
// root have one size, which saves half of the products.
template <int N, int K, Direction D, int Q>
DEVICE BoundedPoint<Q> rotate(BoundedPoint<Q> a) {
  if constexpr (K % N == 0) {
    return a;
  } else if constexpr (N % 4 == 0 && K % N >= N / 4) {
    return quarterTurn<D>(rotate<N, K % N - N / 4, D>(a));
  } else {
    constexpr ExactPoint kRoot = kExactField<Q>.root(N, D == Direction::kForward ? K : N - K % N);
    if constexpr (8 * K % N == 0 && 4 * K % N != 0) return (a + quarterTurn<D>(a)).template times<kRoot.re>();
    return a * BoundedPoint<Q>{montgomeryConstant<Q, kRoot.re>(), montgomeryConstant<Q, kRoot.im>()};
  }
}

// Σ over m from 1 to N/2 of points[m − 1] times the cosine of 2π · Jm/N, or its sine.
template <int N, int J, bool IsSine, int Q>
DEVICE BoundedPoint<Q> sumOverRoots(const BoundedPoint<Q> (&points)[N / 2]) {
  constexpr auto kFactor = [](int m) {
    const ExactPoint root = kExactField<Q>.root(N, 1ULL * J * m);
    return IsSine ? -root.im : root.re;
  };
  if constexpr (N == 3) return points[0].template times<kFactor(1)>();
  Bounded<Q> re[N / 2];
  Bounded<Q> im[N / 2];
  Bounded<Q> factors[N / 2];
  forEachConstant<N / 2>([&](auto index) INLINED {
    constexpr int kI = decltype(index)::kValue;
    re[kI] = points[kI].re;
    im[kI] = points[kI].im;
    factors[kI] = montgomeryConstant<Q, kFactor(kI + 1)>();
  });
  return {dot(re, factors), dot(im, factors)};
}

// Outputs j and N − j share their sums over cosines and over sines.
template <Direction D, int Q, int N>
DEVICE void oddPrimeDft(const BoundedPoint<Q> (&in)[N], BoundedPoint<Q> (&out)[N]) {
  BoundedPoint<Q> sums[N / 2];
  BoundedPoint<Q> differences[N / 2];
  out[0] = in[0];
  UNROLL for (int m = 1; m <= N / 2; ++m) {
    sums[m - 1] = in[m] + in[N - m];
    differences[m - 1] = in[m] - in[N - m];
    out[0] = out[0] + sums[m - 1];
  }
  forEachConstant<N / 2>([&](auto index) INLINED {
    constexpr int kJ = decltype(index)::kValue + 1;
    const BoundedPoint<Q> even = in[0] + sumOverRoots<N, kJ, false>(sums);
    const BoundedPoint<Q> odd = quarterTurn<D>(sumOverRoots<N, kJ, true>(differences));
    out[kJ] = even + odd;
    out[N - kJ] = even - odd;
  });
}

// The rest is what the passes ask of any field: see dft.cuh.

template <Direction D, int Q, int N>
DEVICE_ONCE void dft(Modular<Q> (&x)[N]) {
  BoundedPoint<Q> in[N];
  BoundedPoint<Q> out[N];
  UNROLL for (int m = 0; m < N; ++m) in[m] = bounded(x[m], kReduced<Q>);
  anyDft<D>(in, out);
  UNROLL for (int j = 0; j < N; ++j) x[j] = {out[j].re.value, out[j].im.value};
}

template <Direction D, int Q, int N, class RootOf>
DEVICE void twiddleThenDft(Modular<Q> (&x)[N], RootOf rootOf) {
  UNROLL for (int m = 1; m < N; ++m) x[m] = x[m] * rootOf(m);
  dft<D>(x);
}

template <int N, int K, int Q>
DEVICE BoundedPoint<Q> quarterOfRotated(ModularRoot<Q> root) {
  return rotate<N, K, Direction::kForward>(bounded(root, kRootBound<Q>).template times<(Q + 1) / 4>());
}

}  // namespace culehmer::kernels
