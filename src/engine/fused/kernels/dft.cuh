// Small DFTs in registers, for any radix. Every loop unrolls, so every index and root is a constant.
#pragma once

#include "engine/dwt/kernels/complex.cuh"
#include "engine/fused/kernels/constant_roots.cuh"

namespace culehmer::kernels {

// A forward transform has the roots exp(−2πik/n), and an inverse one their conjugates. Neither is scaled.
enum class Direction : unsigned char { kForward, kInverse };

constexpr Direction opposite(Direction direction) {
  return direction == Direction::kForward ? Direction::kInverse : Direction::kForward;
}

// `root` is as for a forward transform.
template <Direction D>
DEVICE Complex twiddle(Complex z, Complex root) {
  return z * (D == Direction::kForward ? root : conjugate(root));
}

template <Direction D>
DEVICE Complex quarterTurn(Complex z) {
  return D == Direction::kForward ? Complex{z.im, -z.re} : Complex{-z.im, z.re};
}

// z times the k-th power of the N-th root of unity. Quarter turns cost nothing, and eighths little.
template <int N, Direction D>
DEVICE Complex rotate(Complex z, int k) {
  constexpr ConstantRoots<N> kRoots;
  constexpr double kHalfRoot2 = constantRoot(1, 8).re;
  if (8 * k % N != 0) return twiddle<D>(z, kRoots.at[k % N]);
  const int eighths = 8 * k / N;
  if (eighths % 2 != 0) z = (z + quarterTurn<D>(z)) * kHalfRoot2;
  if (eighths / 2 % 2 != 0) z = quarterTurn<D>(z);
  return eighths / 4 % 2 != 0 ? Complex{-z.re, -z.im} : z;
}

// Outputs j and N − j share their sums over cosines and over sines.
template <Direction D, int N>
DEVICE void oddPrimeDft(Complex (&x)[N]) {
  constexpr ConstantRoots<N> kRoots;
  constexpr int kHalf = N / 2;
  const Complex first = x[0];
  Complex sums[kHalf + 1];
  Complex differences[kHalf + 1];
  UNROLL for (int m = 1; m <= kHalf; ++m) {
    sums[m] = x[m] + x[N - m];
    differences[m] = x[m] - x[N - m];
    x[0] = x[0] + sums[m];
  }
  UNROLL for (int j = 1; j <= kHalf; ++j) {
    Complex even = first + sums[1] * kRoots.at[j].re;
    Complex odd = differences[1] * -kRoots.at[j].im;
    UNROLL for (int m = 2; m <= kHalf; ++m) {
      even = even + sums[m] * kRoots.at[j * m % N].re;
      odd = odd + differences[m] * -kRoots.at[j * m % N].im;
    }
    x[j] = even + quarterTurn<D>(odd);
    x[N - j] = even - quarterTurn<D>(odd);
  }
}

// The radix to split off first: a whole prime power if that leaves something, since coprime factors need no
// twiddles between them; else 4, whose own twiddle is free; else the prime.
constexpr int firstFactor(int n) {
  int prime = 2;
  while (n % prime != 0) ++prime;
  int power = prime;
  while (n % (power * prime) == 0) power *= prime;
  if (power != n) return power;
  return n > 4 && prime == 2 ? 4 : prime;
}

template <Direction D, int N>
DEVICE void dft(Complex (&x)[N]);

// Good-Thomas where A and B are coprime, else Cooley-Tukey.
template <Direction D, int A, int B>
DEVICE void compositeDft(Complex (&x)[A * B]) {
  constexpr int kN = A * B;
  constexpr bool kCoprime = A % B != 0 && B % A != 0;  // else both are powers of one prime
  Complex y[A][B];
  UNROLL for (int b = 0; b < B; ++b) {
    Complex part[A];
    UNROLL for (int a = 0; a < A; ++a) part[a] = x[(B * a + (kCoprime ? A * b : b)) % kN];
    dft<D>(part);
    UNROLL for (int a = 0; a < A; ++a) y[a][b] = kCoprime ? part[a] : rotate<kN, D>(part[a], a * b);
  }
  UNROLL for (int a = 0; a < A; ++a) dft<D>(y[a]);
  UNROLL for (int k = 0; k < kN; ++k) x[k] = y[k % A][kCoprime ? k % B : k / A];
}

// In place, in natural order.
template <Direction D, int N>
DEVICE void dft(Complex (&x)[N]) {
  if constexpr (N == 2) {
    const Complex sum = x[0] + x[1];
    x[1] = x[0] - x[1];
    x[0] = sum;
  } else if constexpr (N > 2) {
    if constexpr (constexpr int kFactor = firstFactor(N); kFactor == N) {
      oddPrimeDft<D>(x);
    } else {
      compositeDft<D, kFactor, N / kFactor>(x);
    }
  }
}

}  // namespace culehmer::kernels
