// The small parts of the kernels, one at a time. Including every kernel here also puts all of them before the
// compiler's warnings and clang-tidy.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <limits>
#include <numbers>
#include <random>

#include "engine/cufft/cufft_engine.h"
#include "engine/cufft/kernels/carry.cuh"
#include "engine/cufft/kernels/product.cuh"
#include "engine/dwt/weights.h"
#include "engine/fused/fused_engine.h"
#include "engine/fused/passes/column_pass.cuh"
#include "engine/fused/passes/row_pass.cuh"
#include "gpu/kernel/memory_test.cuh"

namespace culehmer::kernels {

constexpr Plan kLintedPlan{{3, 4, 4, 2, 32, 1}, {5, 4, 2, 2, 32, 1}};
template void carry<CarryMode::kIterate>(const CarryArguments&);
template void columnPass<kLintedPlan, CarryMode::kIterate>(const ColumnArguments&);
template void rowPass<kLintedPlan, RowMode::kMultiply>(const RowArguments&);

namespace {

template <int N>
void expectDftAndRoots() {
  SCOPED_TRACE(N);
  const PrecisePowers roots = PrecisePowers::ofUnity(N);
  std::mt19937 random(N);
  Complex x[N];
  std::complex<double> given[N];
  for (int j = 0; j < N; ++j) {
    x[j] = {static_cast<double>(random() % 100), static_cast<double>(random() % 100)};
    given[j] = {x[j].re, x[j].im};
    // The same double, except that a zero comes out of the one as a speck.
    EXPECT_NEAR(constantRoot(j, N).re, roots.rounded(j).re, 1e-30);
    EXPECT_NEAR(constantRoot(j, N).im, roots.rounded(j).im, 1e-30);
  }
  dft<Direction::kForward>(x);
  for (int k = 0; k < N; ++k) {
    std::complex<double> sum;
    for (int j = 0; j < N; ++j) sum += given[j] * std::polar(1.0, -2 * std::numbers::pi * (j * k % N) / N);
    EXPECT_LT(std::abs(sum - std::complex(x[k].re, x[k].im)), 1e-10);
  }
  dft<Direction::kInverse>(x);
  for (int j = 0; j < N; ++j) EXPECT_LT(std::abs(given[j] - std::complex(x[j].re / N, x[j].im / N)), 1e-12);
}

template <Direction D, int N>
void expectTwiddledDft() {
  SCOPED_TRACE(N);
  std::mt19937 random(N);
  Complex roots[2 * N];
  Complex fused[N];
  Complex plain[N];
  for (int m = 0; m < N; ++m) {
    roots[2 * m] = constantRoot(m, 7 * N);
    fused[m] = {static_cast<double>(random() % 100), static_cast<double>(random() % 100)};
    plain[m] = fused[m] * oriented<D>(roots[2 * m]);
  }
  twiddledDft<D>(fused, roots, 2);
  dft<D>(plain);
  for (int k = 0; k < N; ++k) {
    EXPECT_NEAR(fused[k].re, plain[k].re, 1e-11);
    EXPECT_NEAR(fused[k].im, plain[k].im, 1e-11);
  }
}

TEST(Dft, MatchesItsDefinitionAtEveryRadix) {
  []<int... N>(std::integer_sequence<int, N...>) {
    (expectDftAndRoots<N>(), ...);
    (expectTwiddledDft<Direction::kForward, N>(), ...);
    (expectTwiddledDft<Direction::kInverse, N>(), ...);
  }(std::integer_sequence<int, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 24, 25, 27, 28, 30,
                          32>());
}

TEST(PrecisePowers, AreCorrectlyRoundedAtTheLongestLength) {
  constexpr std::uint64_t kLength = std::uint64_t{3} << 27;
  EXPECT_EQ(PrecisePowers::ofTwo(kLength).rounded(kLength / 2).re, std::numbers::sqrt2);
  const Complex twelfth = PrecisePowers::ofUnity(kLength).rounded(kLength / 12);
  EXPECT_EQ(twelfth.re, std::numbers::sqrt3 / 2);
  EXPECT_EQ(twelfth.im, -0.5);
}

double errorOf(const Rounder& rounder) { return withHighHalf(0, rounder.worstError()); }

TEST(Rounder, KeepsTheWorstDistanceFromAnInteger) {
  Rounder rounder;
  EXPECT_EQ(rounder.round(-6.5, 0.5), -3);
  EXPECT_EQ(rounder.round(0x1p51 - 1, 1), (1LL << 51) - 1);
  EXPECT_EQ(rounder.round(-0x1p51, 1), -(1LL << 51));
  EXPECT_EQ(rounder.round(7.125, 1), 7);
  EXPECT_EQ(errorOf(rounder), 0.25);
}

TEST(Rounder, CountsWhatItCannotRoundAsAHalf) {
  using Limits = std::numeric_limits<double>;
  for (const double value : {0x1p51, -0x1p51 - 1, 0x1p80, -0x1p80, Limits::infinity(), Limits::quiet_NaN(),
                             -Limits::quiet_NaN()}) {
    Rounder rounder;
    rounder.round(value, 1);
    rounder.round(1, 1);
    EXPECT_EQ(errorOf(rounder), 0.5) << value;
  }
}

// The largest words that the Rounder lets through, in every mix of signs, with the largest carry coming in.
template <int Balanced>
void expectNoCarryLost(int bits) {
  SCOPED_TRACE(bits);
  constexpr double kLargest = 0x1p51 - 1;
  const Step step{.factor = 1, .phase = 1, .bits = bits};
  const Step steps[] = {step, step, step, step, step};
  const GroupPlace place{{.forward = 1, .inverse = 1, .phase = 1}, steps, steps};
  for (int signs = 0; signs < 32; ++signs) {
    const auto value = [&](int w) { return (signs >> w) % 2 == 0 ? kLargest : -kLargest; };
    const Complex points[] = {{value(0), value(1)}, {value(2), value(3)}};
    WordGroup<4> group{};
    Rounder rounder;
    const long long out = group.roundAndCarry(points, place, rounder);
    const long long in = value(4) > 0 ? out : -out;
    group.absorb<Balanced>(in, place);
    mpz_class difference = (mpz_class(static_cast<double>(out)) << 4UL * bits) - static_cast<double>(in);
    for (int w = 0; w < 4; ++w)
      difference += (group.words[w] - mpz_class(value(w))) << static_cast<mp_bitcnt_t>(w) * bits;
    EXPECT_EQ(difference, 0);
    EXPECT_LT(std::abs(out), 1LL << (52 - bits));  // so a fused carry fits the 48 bits of a message
  }
}

TEST(WordGroup, LosesNoCarryAtAnyWordSizeThatAnEngineAccepts) {
  for (auto bits = kFusedFewestBits; bits <= WordLayout::kMostBits; ++bits)
    expectNoCarryLost<1>(static_cast<int>(bits));
  for (auto bits = kCufftFewestBits; bits <= WordLayout::kMostBits; ++bits)
    expectNoCarryLost<3>(static_cast<int>(bits));
}

}  // namespace
}  // namespace culehmer::kernels
