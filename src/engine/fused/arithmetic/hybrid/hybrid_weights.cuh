// The weights of `hybrid`.
//
// Modulo Q a product of two weights costs as much as using one. So there a thread's share goes into the
// twiddles of its inner stage, and each word is left with one product, by the constant of its step.
#pragma once

#include "engine/fused/arithmetic/hybrid/hybrid.cuh"
#include "engine/fused/fields/modular.cuh"

namespace culehmer::kernels {

// A tile's entry has half of its weight modulo Q, so that timesPowerOfTwo never has to halve.
template <int Q>
DEVICE HybridFactor<Q> operator*(Precise<HybridFactor<Q>> tile, Precise<HybridFactor<Q>> task) {
  return {fma(tile.high, task.high, fma(tile.high, task.low, tile.low * task.high)),
          (Bounded<Q>{tile.exact, Q / 2} * Bounded<Q>{task.exact, Q / 2}).reduced().value};
}

// For that product, and a power from −1 to 1.
template <int Q>
DEVICE HybridFactor<Q> timesPowerOfTwo(HybridFactor<Q> factor, int power) {
  static_assert(4 * kRootBound<Q> <= kAnyInt);
  return {timesPowerOfTwo(factor.real, power), Bounded<Q>{factor.exact << (power + 1)}.folded().value};
}

template <int Q>
DEVICE ModularScale<Q> shareForTwiddles(SmallPrime<Q> /*field*/, HybridFactor<Q> thread) {
  return {thread.exact};
}

// The whole weight in single precision, and the step's alone modulo Q.
template <int Q>
struct WordWeight {
  float real;
  int exact, quotient;
  int halvings = 0;  // that `exact` still lacks
};

template <int Q>
DEVICE WordWeight<Q> operator*(HybridFactor<Q> thread, StepFactor<HybridFactor<Q>> step) {
  return {thread.real * step.real, step.exact, step.quotient};
}

// For an inverse weight, and a power of 0 or −1.
template <int Q>
DEVICE WordWeight<Q> timesPowerOfTwo(WordWeight<Q> weight, int power) {
  return {timesPowerOfTwo(weight.real, power), weight.exact, weight.quotient, -power};
}

template <int Q>
DEVICE void weigh(ComplexOf<float>& point, int re, WordWeight<Q> reWeight, int im, WordWeight<Q> imWeight) {
  point = {static_cast<float>(re) * reWeight.real, static_cast<float>(im) * imWeight.real};
}

template <int Q>
DEVICE void weigh(Modular<Q>& point, int re, WordWeight<Q> reWeight, int im, WordWeight<Q> imWeight) {
  point = {Bounded<Q>{re}.times(reWeight.exact, reWeight.quotient).value,
           Bounded<Q>{im}.times(imWeight.exact, imWeight.quotient).value};
}

// x times an inverse weight, from 0 to 4Q. It is Shoup's product with all of its constants doubled, which is
// even.
template <int Q>
DEVICE unsigned unweighted(int x, WordWeight<Q> weight) {
  static_assert(Bounded<Q>::boundOfShoup(kAnyInt) < Q);
  const unsigned multiple = nearestMultiple(x, weight.quotient, -1);
  return (static_cast<unsigned>(x) * weight.exact - multiple * (2U * Q)) >> weight.halvings;
}

}  // namespace culehmer::kernels
