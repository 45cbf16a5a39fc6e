// The small DFTs in GF(Q²). A number is folded only when a sum needs it, and never negated.
#pragma once

#include "engine/fused/fields/dft.cuh"
#include "engine/fused/fields/mersenne.cuh"

namespace culehmer::kernels {

// ±bits modulo Q. Once the loops are unrolled, its range and its sign are constants. They are used in sums
// and products, not in branches, which would take the compiler ten times as long to clear away.
struct Lazy {
  static constexpr int kReduced = 0;  // [0, Q]
  static constexpr int kLoose = 1;    // [−Q, Q]
  static constexpr int kSum = -1;     // [0, 2Q]

  unsigned bits;
  int range = kReduced;
  int sign = 1;

  // These two leave the sign out.
  [[nodiscard]] DEVICE unsigned folded() const {
    const unsigned moved = smallerWithSum(bits, range * kQ);
    return range == kReduced ? bits : moved;
  }
  [[nodiscard]] DEVICE int looseBits() const { return static_cast<int>(bits - (range == kSum ? kQ : 0)); }

  [[nodiscard]] DEVICE int loose() const { return sign * looseBits(); }

  DEVICE Lazy operator-() const { return {bits, range, -sign}; }

  // Two negative numbers add up to a negative sum.
  DEVICE Lazy operator+(Lazy b) const {
    const int common = sign + b.sign < 0 ? -1 : 1;
    return {common * sign * folded() + common * b.sign * b.folded(), -sign * b.sign, common};
  }

  DEVICE Lazy operator-(Lazy b) const { return *this + -b; }
};

// Constant factors, each doubled as in a ModularRoot. A sum of products by them is at most Q times their
// sizes.
template <int N>
struct Factors {
  int at[N];

  [[nodiscard]] constexpr long long sizeOf(int i) const { return at[i] < 0 ? -at[i] : at[i]; }

  // What the sum may have come to with factor i, if it is shrunk wherever it would otherwise pass 2Q².
  [[nodiscard]] constexpr long long sizeWith(int i) const {
    constexpr long long kShrunk = 5;
    return i < 0 ? 0 : sizeOf(i) + (mustShrinkBefore(i) ? kShrunk : sizeWith(i - 1));
  }

  [[nodiscard]] constexpr bool mustShrinkBefore(int i) const {
    return sizeWith(i - 1) + sizeOf(i) > 2LL * kQ;
  }

  [[nodiscard]] constexpr bool areSmall() const {
    long long total = 0;
    for (int i = 0; i < N; ++i) total += sizeOf(i);
    return total <= kQ;
  }
};

// Σ numbers[i] · factors[i] / 2, reduced.
template <auto F, int N>
DEVICE Lazy dot(const Lazy (&numbers)[N]) {
  // From this multiple of Q a small sum cannot fall below 0, which spares its high register the fold.
  constexpr bool kIsSmall = F.areSmall();
  unsigned long long sum = kIsSmall ? (kQ + 0ULL) << 31 : 0;
  forEachConstant<N>([&](auto index) INLINED {
    constexpr int kI = decltype(index)::kValue;
    constexpr int kFactor = F.at[kI];
    if constexpr (F.mustShrinkBefore(kI)) {
      sum = multiplyAddWide(static_cast<int>(highHalf(sum)), 2, lowHalf(sum));  // 2^32 is 2
    }
    sum = multiplyAddWide(numbers[kI].looseBits(), numbers[kI].sign * kFactor, sum);
  });
  return {static_cast<unsigned>(kIsSmall ? halve(static_cast<int>(highHalf(sum)), sum) : reduceDoubled(sum))};
}

struct LazyPoint {
  Lazy re, im;

  DEVICE LazyPoint operator+(LazyPoint b) const { return {re + b.re, im + b.im}; }
  DEVICE LazyPoint operator-(LazyPoint b) const { return {re - b.re, im - b.im}; }
};

DEVICE LazyPoint lazy(Modular z) { return {{static_cast<unsigned>(z.re)}, {static_cast<unsigned>(z.im)}}; }

// `a` times the K-th power of the N-th root of unity. Quarter turns cost nothing.
template <int N, int K, Direction D>
DEVICE LazyPoint rotate(LazyPoint a) {
  constexpr int kPower = D == Direction::kForward ? K % N : (N - K % N) % N;
  constexpr ModularRoot kW = asRoot(modularRoot(N).power(kPower));
  if constexpr (4 * kPower % N == 0) {
    constexpr int kQuarters = 4 * kPower / N;
    if (kQuarters % 2 != 0) a = {a.im, -a.re};
    return kQuarters >= 2 ? LazyPoint{-a.re, -a.im} : a;
  } else if constexpr (kW.im == 0) {
    return {dot<Factors<1>{kW.re}>({a.re}), dot<Factors<1>{kW.re}>({a.im})};
  } else if constexpr (kW.re == -kW.im) {
    // The parts of an eighth root have one size. In the right order, the two sums then share a product.
    return {dot<Factors<2>{-kW.im, kW.re}>({a.im, a.re}), dot<Factors<2>{kW.re, kW.im}>({a.im, a.re})};
  } else {
    return {dot<Factors<2>{kW.re, -kW.im}>({a.re, a.im}), dot<Factors<2>{kW.im, kW.re}>({a.re, a.im})};
  }
}

// Those of output j of an n-point DFT, for the last `Count` inputs up to n/2. A `sign` of −1 gives the sines.
template <int Count>
constexpr Factors<Count> cosines(int j, int n, int sign) {
  Factors<Count> factors{};
  for (int i = 0; i < Count; ++i) factors.at[i] = doubledCosine(j * (n / 2 + 1 - Count + i), n, sign);
  return factors;
}

// Outputs j and N − j share their sums over cosines and over sines.
template <Direction D, int N>
DEVICE void realOddPrimeDft(Lazy (&x)[N]) {
  constexpr int kHalf = N / 2;
  Lazy sums[kHalf + 1];
  Lazy differences[kHalf];
  sums[0] = x[0];
  UNROLL for (int m = 1; m <= kHalf; ++m) {
    sums[m] = x[m] + x[N - m];
    differences[m - 1] = D == Direction::kForward ? x[m] - x[N - m] : x[N - m] - x[m];
    x[0] = x[0] + sums[m];
  }
  forEachConstant<kHalf>([&](auto index) INLINED {
    constexpr int kJ = decltype(index)::kValue + 1;
    const Lazy even = dot<cosines<kHalf + 1>(kJ, N, 1)>(sums);
    const Lazy odd = dot<cosines<kHalf>(kJ, N, -1)>(differences);
    x[kJ] = even + odd;
    x[N - kJ] = even - odd;
  });
}

// With ω² = −1 − ω this takes one product, and a product costs the card as much as three or four sums.
template <Direction D>
DEVICE void realOddPrimeDft(Lazy (&x)[3]) {
  constexpr ModularRoot kOmega = asRoot(modularRoot(3).power(D == Direction::kForward ? 1 : 2));
  const Lazy turned = dot<Factors<1>{kOmega.re}>({x[1] - x[2]});
  const Lazy in[] = {x[0], x[1], x[2]};
  x[0] = in[0] + in[1] + in[2];
  x[1] = in[0] - in[2] + turned;
  x[2] = in[0] - in[1] - turned;
}

// Its roots are real, so the two parts go their own ways.
template <Direction D, int N>
DEVICE void oddPrimeDft(const LazyPoint (&in)[N], LazyPoint (&out)[N]) {
  Lazy re[N];
  Lazy im[N];
  UNROLL for (int m = 0; m < N; ++m) {
    re[m] = in[m].re;
    im[m] = in[m].im;
  }
  realOddPrimeDft<D>(re);
  realOddPrimeDft<D>(im);
  UNROLL for (int j = 0; j < N; ++j) out[j] = {re[j], im[j]};
}

// The rest is what the passes ask of any field: see dft.cuh.

template <Direction D, int N>
DEVICE_ONCE void dft(Modular (&x)[N]) {
  LazyPoint in[N];
  LazyPoint out[N];
  UNROLL for (int m = 0; m < N; ++m) in[m] = lazy(x[m]);
  anyDft<D>(in, out);
  UNROLL for (int j = 0; j < N; ++j) x[j] = {out[j].re.loose(), out[j].im.loose()};
}

template <Direction D, int N, class RootOf>
DEVICE void twiddleThenDft(Modular (&x)[N], RootOf rootOf) {
  x[0] = reduced(x[0]);
  UNROLL for (int m = 1; m < N; ++m) x[m] = x[m] * rootOf(m);
  dft<D>(x);
}

template <int N, int K>
DEVICE_ONCE Modular quarterOfRotated(ModularRoot root) {
  constexpr int kEighth = 28;  // 2^28 is 1/8, and the root's parts are doubled
  const Modular quarter{rotateBits(foldLoose(root.re), kEighth), rotateBits(foldLoose(root.im), kEighth)};
  // Roots that differ by quarter turns share their product.
  constexpr int kPeriod = N % 4 == 0 ? N / 4 : N;
  const LazyPoint turned = rotate<N, K - K % kPeriod, Direction::kForward>(
      rotate<N, K % kPeriod, Direction::kForward>(lazy(quarter)));
  const auto plain = [](Lazy part) { return static_cast<int>(part.sign < 0 ? kQ - part.bits : part.bits); };
  return {plain(turned.re), plain(turned.im)};
}

}  // namespace culehmer::kernels
