// Roots of unity in GF(Q²), by plain and slow arithmetic: for the compiler, and for the host's tables.
#pragma once

#include "engine/fused/fields/fields.cuh"

namespace culehmer::kernels {

// Both parts lie in [0, Q).
struct ExactModular {
  long long re, im;

  constexpr ExactModular operator*(ExactModular b) const {
    return {(re * b.re % kQ + kQ - im * b.im % kQ) % kQ, (re * b.im % kQ + im * b.re % kQ) % kQ};
  }

  [[nodiscard]] constexpr ExactModular power(unsigned long long exponent) const {
    ExactModular result{1, 0};
    for (ExactModular base = *this; exponent != 0; exponent /= 2, base = base * base) {
      if (exponent % 2 != 0) result = result * base;
    }
    return result;
  }
};

// The lengths that have a root are the divisors of this. Q² − 1 has no factor 5 or 27.
inline constexpr unsigned long long kModularOrder = (1ULL << 31) * 9 * 7 * 11;

// The n-th root of a forward transform. As among the complex numbers, the fourth is −i.
constexpr ExactModular modularRoot(unsigned long long n) {
  constexpr ExactModular kOfFullOrder{1327318141, 680795399};
  return kOfFullOrder.power(kModularOrder / n);
}

// Twice `part`, as the even number of the least size that has that remainder.
constexpr int doubledPart(long long part) {
  const long long least = (part % kQ + kQ) % kQ;
  return static_cast<int>(2 * (least > kQ / 2 ? least - kQ : least));
}

constexpr ModularRoot asRoot(ExactModular z) { return {doubledPart(z.re), doubledPart(z.im)}; }

// For the n-th root w of an odd n, which is real: (w^k + w^−k)/2, or with a `sign` of −1 the difference.
constexpr int doubledCosine(int k, int n, int sign) {
  constexpr long long kHalf = (kQ + 1LL) / 2;
  return doubledPart((modularRoot(n).power(k).re + sign * modularRoot(n).power(n - k % n).re) * kHalf);
}

}  // namespace culehmer::kernels
