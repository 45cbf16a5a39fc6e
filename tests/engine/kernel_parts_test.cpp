// The small parts of the kernels, one at a time. Including every kernel here also puts all of them before the
// compiler's warnings and clang-tidy.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "engine/cufft/kernels/carry.cuh"
#include "engine/cufft/kernels/kept.cuh"
#include "engine/cufft/kernels/product.cuh"
#include "engine/dwt/weights.h"
#include "engine/fused/arithmetic/double/kernels.cuh"
#include "engine/fused/arithmetic/hybrid/kernels.cuh"
#include "gpu/kernel/memory_test.cuh"

namespace culehmer::kernels {

constexpr int kPrime = 255467519;
constexpr PlanIn<Double> kLintedPlan{{{3, 4, 1, 4, 2, 32, 1}, {5, 4, 1, 2, 2, 32, 1}, kDouble}};
constexpr PlanIn<Hybrid<kPrime>> kLintedHybridPlan{
    {{2, 4, 1, 4, 2, 32, 1}, {7, 4, 1, 2, 2, 32, 1}, kHybrid, kPrime}};
template void carry<CarryMode::kIterate, true, true>(const CarryArguments&);
template void columnPass<kLintedPlan, CarryMode::kIterate, true>(const ColumnArguments<Double>&);
template void columnPass<kLintedHybridPlan, CarryMode::kIterate, true>(
    const ColumnArguments<Hybrid<kPrime>>&);
template void rowPass<kLintedPlan, RowMode::kMultiply>(const KeptRowArguments<Double>&);
template void rowPass<kLintedHybridPlan, RowMode::kMultiply>(const KeptRowArguments<Hybrid<kPrime>>&);
template void rowPass<kLintedPlan, RowMode::kFromKept>(const KeptRowArguments<Double>&);
template void rowPass<kLintedPlan, RowMode::kKeep>(const KeptRowArguments<Double>&);
template void convolveRuns<Hybrid<kPrime>::Fields, kShortestAcross>(
    const ConvolutionArguments<Hybrid<kPrime>::Fields>&);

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
  Complex roots[N];
  Complex fused[N];
  Complex plain[N];
  for (int m = 0; m < N; ++m) {
    roots[m] = constantRoot(m, 7 * N);
    fused[m] = {static_cast<double>(random() % 100), static_cast<double>(random() % 100)};
    plain[m] = fused[m] * roots[m];
  }
  twiddleThenDft<D>(fused, [&](int m) { return roots[m]; });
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
  }(std::integer_sequence<int, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18, 20, 21, 24, 25, 27, 28, 30,
                          32>());
}

TEST(PrecisePowers, AreCorrectlyRoundedAtTheLongestLength) {
  constexpr std::uint64_t kLength = std::uint64_t{3} << 27;
  EXPECT_EQ(PrecisePowers::ofTwo(kLength).rounded(kLength / 2).re, std::numbers::sqrt2);
  const Complex twelfth = PrecisePowers::ofUnity(kLength).rounded(kLength / 12);
  EXPECT_EQ(twelfth.re, std::numbers::sqrt3 / 2);
  EXPECT_EQ(twelfth.im, -0.5);
}

}  // namespace
}  // namespace culehmer::kernels
