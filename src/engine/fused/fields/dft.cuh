// Small DFTs in registers, for any radix and any field. Every loop unrolls, so every index and root is a
// constant.
//
// A field gives this file a Value with +, −, `rotate` and `oddPrimeDft`. It gives the passes the functions
// below. A point is *loose* where a field has put off reducing it; in floating point that means nothing.
//
//   dft(x)                          reduced points to loose ones
//   twiddleThenDft(x, rootOf)       the DFT of x[m] · rootOf(m), where x[0] is reduced and has no root
//   point · root, reduced(point)    loose to reduced
//   conjugate                       of reduced points
//   inverseIf(root, isWanted)       which a point can be multiplied by, as by a root
//   nudged                          of roots
//   quarterOfRotated<N, K>(root)    a quarter of root · (the N-th root of unity)^K
//   plusQuarter                     of that, which gives the factor of the next two
//   squarePair, multiplyPair        see mirror_pair.cuh
//   keptFactor, usableFactor        their factor as a point, and back
//   dividedBy<N>(point)             loose to what those two take, for a power of 2 that has roots
#pragma once

#include "engine/fused/fields/fields.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// With its parts changed over, z becomes i · conj z. Unlike the conjugate itself, that takes no instruction
// where the compiler knows `isWanted`.
template <class Point>
DEVICE Point swapped(Point z, bool isWanted = true) {
  return {isWanted ? z.im : z.re, isWanted ? z.re : z.im};
}

// An inner stage can take a real factor into its twiddles. Unless a field asks for that, this stands in for
// it.
struct Unscaled {};

template <class Field, class Factor>
DEVICE Unscaled shareForTwiddles(Field /*field*/, Factor /*threadWeight*/) {
  return {};
}

// Loose to reduced.
template <class Point>
DEVICE Point scaledPoint(Point z, Unscaled /*scale*/) {
  return reduced(z);
}

template <class Root>
DEVICE Root scaledRoot(Root w, Unscaled /*scale*/) {
  return w;
}

template <int Value>
struct Constant {
  static constexpr int kValue = Value;
};

// Calls work(Constant<0>), and so on. Where the work depends much on the index, this compiles far sooner than
// an unrolled loop, whose every branch is copied before the wrong ones are dropped.
template <int Count, class Work>
DEVICE void forEachConstant(Work work) {
  if constexpr (Count > 0) {
    forEachConstant<Count - 1>(work);
    work(Constant<Count - 1>{});
  }
}

template <class Value>
struct Butterfly {
  Value sum, difference;
};

// A field may also have inputs that are not yet Values, with these two of their own.
template <class Value>
DEVICE Value valueOf(Value a) {
  return a;
}

template <class Value>
DEVICE Butterfly<Value> butterfly(Value a, Value b) {
  return {a + b, a - b};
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

// In natural order.
template <Direction D, class Input, class Value, int N>
DEVICE void anyDft(const Input (&in)[N], Value (&out)[N]);

// Good-Thomas where A and B are coprime, else Cooley-Tukey.
template <Direction D, int A, int B, class Input, class Value>
DEVICE void compositeDft(const Input (&in)[A * B], Value (&out)[A * B]) {
  constexpr int kN = A * B;
  constexpr bool kCoprime = A % B != 0 && B % A != 0;  // else both are powers of one prime
  Value between[A][B];
  UNROLL for (int b = 0; b < B; ++b) {
    Input part[A];
    Value done[A];
    UNROLL for (int a = 0; a < A; ++a) part[a] = in[(B * a + (kCoprime ? A * b : b)) % kN];
    anyDft<D>(part, done);
    UNROLL for (int a = 0; a < A; ++a) between[a][b] = done[a];
  }
  forEachConstant<kCoprime ? 0 : kN>([&](auto index) INLINED {
    constexpr int kA = decltype(index)::kValue / B;
    constexpr int kB = decltype(index)::kValue % B;
    between[kA][kB] = rotate<kN, kA * kB, D>(between[kA][kB]);
  });
  Value after[A][B];
  UNROLL for (int a = 0; a < A; ++a) anyDft<D>(between[a], after[a]);
  UNROLL for (int k = 0; k < kN; ++k) out[k] = after[k % A][kCoprime ? k % B : k / A];
}

template <Direction D, class Input, class Value, int N>
DEVICE void anyDft(const Input (&in)[N], Value (&out)[N]) {
  if constexpr (N == 1) {
    out[0] = valueOf(in[0]);
  } else if constexpr (N == 2) {
    const Butterfly<Value> pair = butterfly(in[0], in[1]);
    out[0] = pair.sum;
    out[1] = pair.difference;
  } else if constexpr (constexpr int kFactor = firstFactor(N); kFactor == N) {
    oddPrimeDft<D>(in, out);
  } else {
    compositeDft<D, kFactor, N / kFactor>(in, out);
  }
}

// The way back through twiddleThenDft, given the inverse roots: it leaves x[0] loose, and the rest reduced.
template <Direction D, class Point, int N, class RootOf>
DEVICE void dftThenTwiddle(Point (&x)[N], RootOf rootOf) {
  dft<D>(x);
  UNROLL for (int m = 1; m < N; ++m) x[m] = x[m] * rootOf(m);
}

}  // namespace culehmer::kernels
