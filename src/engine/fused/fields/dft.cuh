// Small DFTs in registers, for any radix. Every loop unrolls, so every index and root is a constant.
#pragma once

#include "engine/fused/fields/term.cuh"

namespace culehmer::kernels {

// Outputs j and N − j share their sums over cosines and over sines.
template <Direction D, class Input, int N>
DEVICE void oddPrimeDft(const Input (&in)[N], Term (&out)[N]) {
  constexpr ConstantRoots<N> kRoots;
  constexpr int kHalf = N / 2;
  const Term first = termOf(in[0]);
  Butterfly pairs[kHalf + 1];
  out[0] = first;
  UNROLL for (int m = 1; m <= kHalf; ++m) {
    pairs[m] = butterfly(in[m], in[N - m]);
    out[0] = out[0] + pairs[m].sum;
  }
  UNROLL for (int j = 1; j <= kHalf; ++j) {
    Term even = first + pairs[1].sum * kRoots.at[j].re;
    Term odd = pairs[1].difference * -kRoots.at[j].im;
    UNROLL for (int m = 2; m <= kHalf; ++m) {
      even = even + pairs[m].sum * kRoots.at[j * m % N].re;
      odd = odd + pairs[m].difference * -kRoots.at[j * m % N].im;
    }
    out[j] = even + quarterTurn<D>(odd);
    out[N - j] = even - quarterTurn<D>(odd);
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

// In natural order. An Input is a Term or a Twiddled.
template <Direction D, class Input, int N>
DEVICE void anyDft(const Input (&in)[N], Term (&out)[N]);

// Good-Thomas where A and B are coprime, else Cooley-Tukey.
template <Direction D, int A, int B, class Input>
DEVICE void compositeDft(const Input (&in)[A * B], Term (&out)[A * B]) {
  constexpr int kN = A * B;
  constexpr bool kCoprime = A % B != 0 && B % A != 0;  // else both are powers of one prime
  Term between[A][B];
  UNROLL for (int b = 0; b < B; ++b) {
    Input part[A];
    Term done[A];
    UNROLL for (int a = 0; a < A; ++a) part[a] = in[(B * a + (kCoprime ? A * b : b)) % kN];
    anyDft<D>(part, done);
    UNROLL for (int a = 0; a < A; ++a) between[a][b] = kCoprime ? done[a] : rotate<kN, D>(done[a], a * b);
  }
  Term after[A][B];
  UNROLL for (int a = 0; a < A; ++a) anyDft<D>(between[a], after[a]);
  UNROLL for (int k = 0; k < kN; ++k) out[k] = after[k % A][kCoprime ? k % B : k / A];
}

template <Direction D, class Input, int N>
DEVICE void anyDft(const Input (&in)[N], Term (&out)[N]) {
  if constexpr (N == 1) {
    out[0] = termOf(in[0]);
  } else if constexpr (N == 2) {
    const Butterfly pair = butterfly(in[0], in[1]);
    out[0] = pair.sum;
    out[1] = pair.difference;
  } else if constexpr (constexpr int kFactor = firstFactor(N); kFactor == N) {
    oddPrimeDft<D>(in, out);
  } else {
    compositeDft<D, kFactor, N / kFactor>(in, out);
  }
}

template <Direction D, class Input, int N>
DEVICE void dftInto(Complex (&x)[N], const Input (&in)[N]) {
  Term out[N];
  anyDft<D>(in, out);
  UNROLL for (int j = 0; j < N; ++j) x[j] = out[j].value();
}

template <Direction D, int N>
DEVICE void dft(Complex (&x)[N]) {
  Term in[N];
  UNROLL for (int m = 0; m < N; ++m) in[m] = {x[m]};
  dftInto<D>(x, in);
}

// The DFT of x[m] · roots[m · stride]. The first root is taken to be 1.
template <Direction D, int N>
DEVICE void twiddledDft(Complex (&x)[N], const Complex* roots, int stride = 1) {
  Twiddled in[N];
  in[0] = {.z = x[0], .root = {1, 0}, .isPlain = true};
  UNROLL for (int m = 1; m < N; ++m) {
    in[m] = {.z = x[m], .root = oriented<D>(roots[m * stride]), .isPlain = false};
  }
  dftInto<D>(x, in);
}

}  // namespace culehmer::kernels
