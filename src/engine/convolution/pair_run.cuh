// How a kept spectrum lies in the card's memory, in every GPU engine.
#pragma once

#include "gpu/kernel/warp.cuh"

namespace culehmer::kernels {

// The least that a block of the convolution takes of each spectrum. With less, the memory slows down.
inline constexpr int kRunBytes = kCacheLine / 2;

// A few mirror pairs in one field: the a and b of mirror_pair.cuh. A spectrum is a list of these, in an order
// that only its engine knows. Where there are two fields, their runs take turns.
template <class Point>
struct alignas(kRunBytes) PairRun {
  static constexpr int kPairs = kRunBytes / 2 / sizeof(Point);

  Point a[kPairs];
  Point b[kPairs];
};

// The (1 + w)/4 of each pair in a run. One list serves all spectra.
template <class Point>
struct FactorRun {
  Point of[PairRun<Point>::kPairs];
};

// Both kinds of list are passed as points of any field.
template <class Point, class Any>
constexpr PairRun<Point>& pairRunAt(Any* spectrum, unsigned run) {
  return reinterpret_cast<PairRun<Point>*>(spectrum)[run];
}

template <class Point, class Any>
constexpr FactorRun<Point>& factorRunAt(Any* factors, unsigned run) {
  return reinterpret_cast<FactorRun<Point>*>(factors)[run];
}

}  // namespace culehmer::kernels
