// Products of points in GF(Q²).
//
// Between two stages a point carries no bound, so it keeps to one of three: it is *loose* if its parts are
// any ints, *reduced* if they are within kReduced, and *folded* if `reduced` has just made it.
#pragma once

#include "engine/fused/fields/bounded.cuh"

namespace culehmer::kernels {

// The parts of a root from a table are within Q/2. This also holds those of a nudged or scaled one.
template <int Q>
inline constexpr long long kRootBound = Q / 2 + (Bounded<Q>::kFolded * Q >> 33) + 1;

// What a loose point times a root comes to. It is a little over Q.
template <int Q>
inline constexpr long long kReduced = Q / 2 + (2 * kAnyInt * kRootBound<Q> >> 32) + 1;

template <int Q>
struct BoundedPoint {
  Bounded<Q> re, im;

  DEVICE BoundedPoint operator+(BoundedPoint b) const { return {re + b.re, im + b.im}; }
  DEVICE BoundedPoint operator-(BoundedPoint b) const { return {re - b.re, im - b.im}; }

  // Over 2^32, like every `dot`.
  DEVICE BoundedPoint operator*(BoundedPoint b) const {
    return {dot<Q>({re, im}, {b.re, -b.im}), dot<Q>({re, im}, {b.im, b.re})};
  }

  DEVICE BoundedPoint operator*(Bounded<Q> b) const { return {dot<Q>({re}, {b}), dot<Q>({im}, {b})}; }

  template <long long Factor>
  [[nodiscard]] DEVICE BoundedPoint times() const {
    return {re.template times<Factor>(), im.template times<Factor>()};
  }

  [[nodiscard]] DEVICE Modular<Q> within(long long limit) const {
    return {re.within(limit), im.within(limit)};
  }

  [[nodiscard]] DEVICE ModularRoot<Q> asRoot() const {
    return {re.within(kRootBound<Q>), im.within(kRootBound<Q>)};
  }
};

template <template <int> class Pair, int Q>
DEVICE BoundedPoint<Q> bounded(Pair<Q> z, long long bound) {
  return {{z.re, bound}, {z.im, bound}};
}

// Loose to folded.
template <int Q>
DEVICE_ONCE Modular<Q> reduced(Modular<Q> z) {
  return bounded(z, kAnyInt).within(Bounded<Q>::kFolded);
}

// Loose to reduced.
template <int Q>
DEVICE_ONCE Modular<Q> operator*(Modular<Q> z, ModularRoot<Q> w) {
  return (bounded(z, kAnyInt) * bounded(w, kRootBound<Q>)).within(kReduced<Q>);
}

template <int Q>
DEVICE Modular<Q> conjugate(Modular<Q> z) {
  return {z.re, -z.im};
}

template <int Q>
DEVICE ModularRoot<Q> conjugate(ModularRoot<Q> w) {
  return {w.re, -w.im};
}

// For two roots from tables. Nothing is rounded here, so a nudge is a whole root.
template <int Q>
DEVICE_ONCE ModularRoot<Q> nudged(ModularRoot<Q> root, ModularRoot<Q> nudge) {
  return (bounded(root, Q / 2) * bounded(nudge, Q / 2)).asRoot();
}

// A real factor, folded and 2^32 times too large, that an inner stage takes into its twiddles.
template <int Q>
struct ModularScale {
  int value;
};

template <int Q>
DEVICE_ONCE Modular<Q> scaledPoint(Modular<Q> z, ModularScale<Q> scale) {
  return (bounded(z, kAnyInt) * Bounded<Q>{scale.value, Bounded<Q>::kFolded}).within(kReduced<Q>);
}

// For a root from a table.
template <int Q>
DEVICE_ONCE ModularRoot<Q> scaledRoot(ModularRoot<Q> w, ModularScale<Q> scale) {
  return (bounded(w, Q / 2) * Bounded<Q>{scale.value, Bounded<Q>::kFolded}).asRoot();
}

// z + 1/4, where both are 2^32 times too large.
template <int Q>
DEVICE BoundedPoint<Q> plusQuarter(BoundedPoint<Q> z) {
  return {z.re + montgomeryConstant<Q, (Q + 1) / 4>(), z.im};
}

// The two of mirror_pair.cuh, from folded points to reduced ones. `factor` is 2^32 times too large, so each
// product comes out 2^32 times too small. Its term t is never reduced by itself: it only starts the other
// sums.

template <int Q>
DEVICE_ONCE void squarePair(Modular<Q>& a, Modular<Q>& b, BoundedPoint<Q> factor) {
  constexpr long long kFolded = Bounded<Q>::kFolded;
  const BoundedPoint<Q> d = bounded(a, kFolded) - bounded(b, kFolded);
  const BoundedPoint<Q> e{dot<Q>({d.im + d.re}, {d.im - d.re}), dot<Q>({d.re + d.re}, {-d.im})};  // −d²
  const auto squareLessT = [&](BoundedPoint<Q> z) INLINED {
    return BoundedPoint<Q>{dot<Q>({e.re, e.im, z.re + z.im}, {factor.re, -factor.im, z.re - z.im}),
                           dot<Q>({e.re, e.im, z.re + z.re}, {factor.im, factor.re, z.im})};
  };
  a = squareLessT(bounded(a, kFolded)).within(kReduced<Q>);
  b = squareLessT(bounded(b, kFolded)).within(kReduced<Q>);
}

template <int Q>
DEVICE_ONCE void multiplyPair(Modular<Q>& a, Modular<Q>& b, Modular<Q> otherA, Modular<Q> otherB,
                              BoundedPoint<Q> factor) {
  const auto of = [](Modular<Q> z) { return bounded(z, Bounded<Q>::kFolded); };
  const BoundedPoint<Q> e = (of(b) - of(a)) * (of(otherA) - of(otherB));
  const auto productLessT = [&](BoundedPoint<Q> y, BoundedPoint<Q> z) INLINED {
    return BoundedPoint<Q>{dot<Q>({e.re, e.im, y.re, y.im}, {factor.re, -factor.im, z.re, -z.im}),
                           dot<Q>({e.re, e.im, y.re, y.im}, {factor.im, factor.re, z.im, z.re})};
  };
  a = productLessT(of(a), of(otherA)).within(kReduced<Q>);
  b = productLessT(of(b), of(otherB)).within(kReduced<Q>);
}

}  // namespace culehmer::kernels
