// Roots of unity at compile time, for the constants of the small DFTs.
#pragma once

#include "engine/dwt/kernels/types.cuh"

namespace culehmer::kernels {

// A number from 0 to 1 in units of 2^−64. That leaves some bits to spare when it is rounded to a double.
using Fraction = unsigned long long;

constexpr Fraction times(Fraction a, Fraction b) {
  constexpr Fraction kLow = 0xffffffff;
  return (a >> 32) * (b >> 32) + ((a >> 32) * (b & kLow) >> 32) + ((a & kLow) * (b >> 32) >> 32);
}

// cos and sin of (π/4) · part/whole, where 0 < part ≤ whole, by their power series.
constexpr Complex firstOctantRoot(int part, int whole) {
  constexpr Fraction kQuarterPi = 0xc90fdaa22168c235;
  constexpr double kUnit = 0x1p-64;
  const Fraction angle = kQuarterPi / whole * part + kQuarterPi % whole * part / whole;
  Fraction cosine = 0;  // stands for 1: the sums wrap round
  Fraction sine = 0;
  Fraction term = angle;
  for (int power = 1; term != 0; term = times(term, angle) / ++power) {
    (power % 2 == 0 ? cosine : sine) += power % 4 < 2 ? term : 0 - term;
  }
  return {static_cast<double>(cosine) * kUnit, static_cast<double>(sine) * kUnit};
}

// exp(−2πik/n), for k from 0 to n − 1.
constexpr Complex constantRoot(int k, int n) {
  const int eighths = 8 * k % (2 * n);  // past the last quarter turn, in units of 1/n
  Complex root{1, 0};
  if (eighths > n) {
    const Complex mirrored = firstOctantRoot(2 * n - eighths, n);
    root = {mirrored.im, mirrored.re};
  } else if (eighths > 0) {
    root = firstOctantRoot(eighths, n);
  }
  for (int quarter = 0; quarter < 4 * k / n; ++quarter) root = {-root.im, root.re};
  return {root.re, -root.im};
}

template <int N>
struct ConstantRoots {
  Complex at[N]{};

  constexpr ConstantRoots() {
    for (int k = 0; k < N; ++k) at[k] = constantRoot(k, N);
  }
};

}  // namespace culehmer::kernels
