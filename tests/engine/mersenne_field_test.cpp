// The kernels' arithmetic in GF(Q²), against the plain kind. It is lazy, so the ends of each range matter
// most.
#include <gtest/gtest.h>

#include <random>
#include <utility>

#include "engine/fused/fields/mersenne_dft.cuh"

namespace culehmer::kernels {
namespace {

using Parts = std::pair<long long, long long>;

ExactModular exact(Modular z) { return {(z.re + 2LL * kQ) % kQ, (z.im + 2LL * kQ) % kQ}; }
Parts parts(ExactModular z) { return {z.re, z.im}; }

int reducedPart(std::mt19937& random) {
  constexpr int kEnds[] = {0, 1, kQ / 2, kQ / 2 + 1, kQ - 1, kQ};
  return random() % 3 == 0 ? static_cast<int>(random() % kQ) : kEnds[random() % std::size(kEnds)];
}

Modular reducedPoint(std::mt19937& random) { return {reducedPart(random), reducedPart(random)}; }

Modular loosePoint(std::mt19937& random) {
  const auto part = [&] { return random() % 2 == 0 ? reducedPart(random) : -reducedPart(random); };
  return {part(), part()};
}

void expectReduced(Modular found, ExactModular expected) {
  ASSERT_TRUE(found.re >= 0 && found.im >= 0);
  ASSERT_EQ(parts(exact(found)), parts(expected));
}

TEST(MersenneField, HasARootOfTheFullOrder) {
  const ExactModular root = modularRoot(kModularOrder);
  EXPECT_EQ(parts(root.power(kModularOrder)), Parts(1, 0));
  for (const int prime : {2, 3, 7, 11}) EXPECT_NE(parts(root.power(kModularOrder / prime)), Parts(1, 0));
  EXPECT_EQ(parts(modularRoot(4)), Parts(0, kQ - 1));
}

TEST(MersenneField, MultipliesAtTheEndsOfItsRanges) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 20000 && !HasFailure(); ++trial) {
    const Modular a = reducedPoint(random);
    const Modular b = reducedPoint(random);
    const Modular loose = loosePoint(random);
    const int shift = trial % 32;
    expectReduced(a * b, exact(a) * exact(b));
    expectReduced(square(a), exact(a) * exact(a));
    expectReduced(loose * asRoot(exact(b)), exact(loose) * exact(b));
    expectReduced(loose * nudged(asRoot(exact(a)), asRoot(exact(b))), exact(loose) * exact(a) * exact(b));
    expectReduced({rotateBits(a.re, shift), rotateBits(a.im, shift)},
                  exact(a) * ExactModular{2, 0}.power(shift));
  }
}

template <Direction D, int N>
void expectDft() {
  SCOPED_TRACE(N);
  const ExactModular root = modularRoot(N).power(D == Direction::kForward ? 1 : N - 1);
  std::mt19937 random(N);
  for (int trial = 0; trial < 200; ++trial) {
    Modular x[N];
    ExactModular given[N];
    for (int m = 0; m < N; ++m) given[m] = exact(x[m] = reducedPoint(random));
    dft<D>(x);
    for (int k = 0; k < N; ++k) {
      const ExactModular step = root.power(k);
      ExactModular sum{};
      for (int m = N - 1; m >= 0; --m) {
        sum = sum * step;
        sum = {(sum.re + given[m].re) % kQ, (sum.im + given[m].im) % kQ};
      }
      ASSERT_TRUE(x[k].re >= -kQ && x[k].im >= -kQ);
      ASSERT_EQ(parts(exact(x[k])), parts(sum));
    }
  }
}

TEST(MersenneField, DftMatchesItsDefinitionAtEveryRadix) {
  []<int... N>(std::integer_sequence<int, N...>) {
    (expectDft<Direction::kForward, N>(), ...);
    (expectDft<Direction::kInverse, N>(), ...);
  }(std::integer_sequence<int, 2, 3, 4, 6, 7, 8, 9, 11, 12, 14, 16, 18, 21, 22, 24, 28, 32>());
}

}  // namespace
}  // namespace culehmer::kernels
