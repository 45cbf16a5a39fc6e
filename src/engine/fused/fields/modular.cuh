// Products of points in GF(Q²).
//
// Between two stages a point carries no bound, so it keeps to one of three: it is *loose* if its parts are
// any ints, *reduced* if they are within kReduced, and *folded* if `reduced` has just made it.
#pragma once

#include "engine/fused/fields/bounded.cuh"
#include "engine/fused/fields/dft.cuh"

namespace culehmer::kernels {

// The parts of a root from a table are within Q/2. This also holds those of a nudged or scaled one.
template <int Q>
inline constexpr long long kRootBound = Q / 2 + (1LL * Q * Q >> 33) + 1;

// What a loose point times a root comes to. It is a little over Q.
template <int Q>
inline constexpr long long kReduced = Q / 2 + (2 * kAnyInt * kRootBound<Q> >> 32) + 1;

template <int Q>
struct BoundedPoint {
  Bounded<Q> re, im;

  [[nodiscard]] DEVICE long long bound() const { return re.bound > im.bound ? re.bound : im.bound; }

  DEVICE BoundedPoint operator+(BoundedPoint b) const { return {re + b.re, im + b.im}; }
  DEVICE BoundedPoint operator-(BoundedPoint b) const { return {re - b.re, im - b.im}; }

  // Over 2^32.
  DEVICE BoundedPoint operator*(Bounded<Q> b) const { return {(re * b).reduced(), (im * b).reduced()}; }

  template <long long Factor>
  [[nodiscard]] DEVICE BoundedPoint times() const {
    return {weightedSum<Factor>(re), weightedSum<Factor>(im)};
  }

  [[nodiscard]] DEVICE Modular<Q> within(long long limit) const {
    return {re.within(limit), im.within(limit)};
  }

  [[nodiscard]] DEVICE ModularRoot<Q> asRoot() const {
    return {re.within(kRootBound<Q>), im.within(kRootBound<Q>)};
  }
};

template <int Q>
struct WidePoint {
  WideSum<Q, 2> re, im;
};

template <int Q>
DEVICE WidePoint<Q> wideProduct(BoundedPoint<Q> a, BoundedPoint<Q> b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// Over 2^32.
template <int Q>
DEVICE BoundedPoint<Q> operator*(BoundedPoint<Q> a, BoundedPoint<Q> b) {
  const WidePoint<Q> product = wideProduct(a, b);
  return {product.re.reduced(), product.im.reduced()};
}

template <template <int> class Pair, int Q>
DEVICE BoundedPoint<Q> bounded(Pair<Q> z, long long bound) {
  return {{z.re, bound}, {z.im, bound}};
}

// These two are only for sums that are known to fit.
template <int Q>
DEVICE Modular<Q> operator+(Modular<Q> a, Modular<Q> b) {
  return {a.re + b.re, a.im + b.im};
}

template <int Q>
DEVICE Modular<Q> operator-(Modular<Q> a, Modular<Q> b) {
  return {a.re - b.re, a.im - b.im};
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

// A root or its inverse, which is its conjugate. The compiler knows which.
template <int Q>
struct OrientedRoot {
  ModularRoot<Q> root;
  bool isInverse;
};

template <int Q>
DEVICE OrientedRoot<Q> inverseIf(ModularRoot<Q> root, bool isWanted) {
  return {root, isWanted};
}

// Swapping before and after turns the product round, with no negative factor.
template <int Q>
DEVICE Modular<Q> operator*(Modular<Q> z, OrientedRoot<Q> w) {
  return swapped(swapped(z, w.isInverse) * w.root, w.isInverse);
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

// The factor of a mirror pair, 2^32 times too large.
template <int Q>
struct PairFactor {
  static constexpr long long kBound = kReduced<Q> + Q / 2;

  int re, im;
};

// z + 1/4, where z is 2^32 times too large.
template <int Q>
DEVICE PairFactor<Q> plusQuarter(BoundedPoint<Q> z) {
  constexpr int kQuarter = kExactField<Q>.forMontgomery((Q + 1) / 4);
  const Modular<Q> small = z.within(kReduced<Q>);
  return {small.re + kQuarter, small.im};
}

// It may be larger than a folded point, and is good only for usableFactor.
template <int Q>
DEVICE Modular<Q> keptFactor(PairFactor<Q> factor) {
  return {factor.re, factor.im};
}

template <int Q>
DEVICE PairFactor<Q> usableFactor(Modular<Q> kept) {
  return {kept.re, kept.im};
}

// Loose to folded.
template <int N, int Q>
DEVICE Modular<Q> dividedBy(Modular<Q> z) {
  static_assert((Q + 1) % N == 0);
  return bounded(z, kAnyInt).template times<(Q + 1) / N>().within(Bounded<Q>::kFolded);
}

// The two of mirror_pair.cuh, from folded points to reduced ones. Each product comes out 2^32 times too
// small. Its term t is never reduced by itself: it only starts the other
// sums.

template <int Q>
DEVICE_ONCE void squarePair(Modular<Q>& a, Modular<Q>& b, PairFactor<Q> factor) {
  constexpr long long kFolded = Bounded<Q>::kFolded;
  const BoundedPoint<Q> d = bounded(a, kFolded) - bounded(b, kFolded);
  const BoundedPoint<Q> e{((d.re + d.im) * (d.re - d.im)).reduced(), ((d.re + d.re) * d.im).reduced()};  // d²
  const WidePoint<Q> t = wideProduct(e, bounded(factor, PairFactor<Q>::kBound));
  const auto squareLessT = [&](BoundedPoint<Q> z) INLINED {
    return BoundedPoint<Q>{((z.re + z.im) * (z.re - z.im) - t.re).reduced(),
                           ((z.re + z.re) * z.im - t.im).reduced()};
  };
  a = squareLessT(bounded(a, kFolded)).within(kReduced<Q>);
  b = squareLessT(bounded(b, kFolded)).within(kReduced<Q>);
}

template <int Q>
DEVICE_ONCE void multiplyPair(Modular<Q>& a, Modular<Q>& b, Modular<Q> otherA, Modular<Q> otherB,
                              PairFactor<Q> factor) {
  const auto of = [](Modular<Q> z) { return bounded(z, Bounded<Q>::kFolded); };
  const BoundedPoint<Q> e = (of(a) - of(b)) * (of(otherA) - of(otherB));
  const WidePoint<Q> t = wideProduct(e, bounded(factor, PairFactor<Q>::kBound));
  const auto productLessT = [&](BoundedPoint<Q> y, BoundedPoint<Q> z) INLINED {
    return BoundedPoint<Q>{(y.re * z.re - (y.im * z.im + t.re)).reduced(),
                           (y.re * z.im + (y.im * z.re - t.im)).reduced()};
  };
  a = productLessT(of(a), of(otherA)).within(kReduced<Q>);
  b = productLessT(of(b), of(otherB)).within(kReduced<Q>);
}

}  // namespace culehmer::kernels
