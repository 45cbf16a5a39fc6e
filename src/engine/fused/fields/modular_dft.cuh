// The small DFTs in GF(Q²). They have the form that they have among the complex numbers.
#pragma once

#include "engine/fused/fields/dft.cuh"
#include "engine/fused/fields/modular.cuh"

namespace culehmer::kernels {

template <Direction D, template <int> class Pair, int Q>
DEVICE Pair<Q> quarterTurn(Pair<Q> a) {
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
    return {weightedSum<kRoot.re, -kRoot.im>(a.re, a.im), weightedSum<kRoot.im, kRoot.re>(a.re, a.im)};
  }
}

// The cosine of 2πk/n, or its sine.
template <int Q>
constexpr long long partOfRoot(int n, int k, bool isSine) {
  const ExactPoint root = kExactField<Q>.root(n, k);
  return isSine ? -root.im : root.re;
}

// Σ over m from 1 to N/2 of points[m − 1] times the cosine of 2π · Jm/N, or its sine. The list of each m − 1
// grows until it is whole.
template <int N, int J, bool IsSine, int... I, int Q>
DEVICE BoundedPoint<Q> sumOverRoots(const BoundedPoint<Q> (&points)[N / 2]) {
  if constexpr (sizeof...(I) < N / 2) {
    return sumOverRoots<N, J, IsSine, I..., sizeof...(I)>(points);
  } else {
    return {weightedSum<partOfRoot<Q>(N, J * (I + 1), IsSine)...>(points[I].re...),
            weightedSum<partOfRoot<Q>(N, J * (I + 1), IsSine)...>(points[I].im...)};
  }
}

// Folds as few of the points as will let any sum of them all fit an int, and gives that sum's bound. At worst
// it folds every one that has more than its share. That takes fewer folds than to wait for each overflow, and
// far less time to compile.
template <int Q, int N>
DEVICE long long makeRoom(const BoundedPoint<Q> (&in)[N], Modular<Q> (&out)[N]) {
  static_assert(Bounded<Q>::kFolded <= kAnyInt / N);
  long long total = 0;
  UNROLL for (int m = 0; m < N; ++m) total += in[m].bound();
  UNROLL for (int m = N - 1; m >= 0; --m) {
    const bool folds = total > kAnyInt && in[m].bound() > kAnyInt / N;
    total -= folds ? in[m].bound() - Bounded<Q>::kFolded : 0;
    out[m] = {in[m].re.foldedIf(folds).value, in[m].im.foldedIf(folds).value};
  }
  return total;
}

// These two take the place of dft.cuh's.
template <int Q>
DEVICE_ONCE Butterfly<BoundedPoint<Q>> butterfly(BoundedPoint<Q> a, BoundedPoint<Q> b) {
  Modular<Q> x[2];
  const long long bound = makeRoom({a, b}, x);
  return {bounded(x[0] + x[1], bound), bounded(x[0] - x[1], bound)};
}

template <Direction D, int Q>
DEVICE_ONCE void anyDft(const BoundedPoint<Q> (&in)[4], BoundedPoint<Q> (&out)[4]) {
  Modular<Q> x[4];
  const long long bound = makeRoom(in, x);
  const Modular<Q> turned = quarterTurn<D>(x[1] - x[3]);
  out[0] = bounded((x[0] + x[2]) + (x[1] + x[3]), bound);
  out[1] = bounded((x[0] - x[2]) + turned, bound);
  out[2] = bounded((x[0] + x[2]) - (x[1] + x[3]), bound);
  out[3] = bounded((x[0] - x[2]) - turned, bound);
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
