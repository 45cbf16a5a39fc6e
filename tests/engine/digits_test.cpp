// From the terms of a product to words, in both arithmetics.
#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "engine/cufft/cufft_engine.h"
#include "engine/dwt/kernels/word_group.cuh"
#include "engine/dwt/word_layout.h"
#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/arithmetic/hybrid/crt_digits.cuh"
#include "engine/fused/passes/carry_message.cuh"

namespace culehmer::kernels {
namespace {

constexpr int kQ = 704471039;  // near the largest
using HybridPoint = Hybrid<kQ>::Fields::Point;
using HybridRounder = Rounder<HybridFactor<kQ>>;

// An inverse weight of 1.
constexpr WordWeight<kQ> kHybridOne{
    .real = 1, .exact = 2, .quotient = kExactField<kQ>.quotientOf(1), .halvings = 1};

constexpr double kLargestDoubleTerm = 0x1p51 - 1;
constexpr float kLargestQuotient = 0x1p21F - 4;

TEST(Rounder, KeepsTheWorstDistanceFromAnInteger) {
  Rounder<double> rounder;
  EXPECT_EQ(rounder.round({-6.5, 0}, 0, 0.5).plus(0, 0), -3);
  EXPECT_EQ(rounder.round({0, kLargestDoubleTerm}, 1, 1).plus(0, 0), (1LL << 51) - 1);
  EXPECT_EQ(rounder.round({-0x1p51, 0}, 0, 1).plus(0, 0), -(1LL << 51));
  EXPECT_EQ(rounder.round({7.125, 0}, 0, 1).plus(0, 0), 7);
  EXPECT_EQ(rounder.worstError(), 0.25);
}

TEST(Rounder, JoinsARemainderAndARoughQuotient) {
  const WordWeight<kQ> two{.real = 2, .exact = kHybridOne.exact, .quotient = kHybridOne.quotient};
  HybridRounder rounder;
  EXPECT_EQ(rounder.round(HybridPoint{{-0.125F, 0}, {-1, 0}}, 0, kHybridOne).plus(0, 0), -1);
  EXPECT_EQ(rounder.round(HybridPoint{{0, 3.625F}, {0, kQ / 4 + 1}}, 1, two).plus(0, 0),
            7LL * kQ + kQ / 2 + 1);
  EXPECT_EQ(rounder.round(HybridPoint{{-1000, 0}, {kQ, 0}}, 0, kHybridOne).plus(0, 0), -1000LL * kQ);
  EXPECT_EQ(rounder.worstError(), 0.25);
}

TEST(Rounder, TakesATermThatIsTwiceAsFarOffWhereItsParityIsKnown) {
  HybridRounder rounder;
  const HybridPoint point{{4.25F, -4.25F}, {6, 7}};
  EXPECT_EQ(rounder.round(WithParity<HybridPoint>{point, 1}, 0, kHybridOne).plus(0, 0), 5LL * kQ + 6);
  EXPECT_EQ(rounder.round(WithParity<HybridPoint>{point, 2}, 0, kHybridOne).plus(0, 0), 4LL * kQ + 6);
  EXPECT_EQ(rounder.round(WithParity<HybridPoint>{point, 1}, 1, kHybridOne).plus(0, 0), -5LL * kQ + 7);
  EXPECT_EQ(rounder.worstError(), 0.375);
  rounder.round(WithParity<HybridPoint>{{{0x1p22F + 8, 0}, {}}, 0}, 0, kHybridOne);
  EXPECT_EQ(rounder.worstError(), 0.5);
}

template <class Real>
std::vector<Real> whatCannotBeRounded(Real limit) {
  using Limits = std::numeric_limits<Real>;
  return {limit, -limit - 1, 0x1p80, -0x1p80, Limits::infinity(), Limits::quiet_NaN(), -Limits::quiet_NaN()};
}

TEST(Rounder, CountsWhatItCannotRoundAsAHalf) {
  for (const double value : whatCannotBeRounded(0x1p51)) {
    Rounder<double> rounder;
    rounder.round({value, 1}, 0, 1);
    rounder.round({value, 1}, 1, 1);
    EXPECT_EQ(rounder.worstError(), 0.5) << value;
  }
  for (const float value : whatCannotBeRounded(0x1p21F + 4)) {
    HybridRounder rounder;
    rounder.round(HybridPoint{{value, 1}, {}}, 0, kHybridOne);
    rounder.round(HybridPoint{{value, 1}, {}}, 1, kHybridOne);
    EXPECT_EQ(rounder.worstError(), 0.5) << value;
  }
}

// The largest terms that a Rounder lets through, with these signs.
Complex largestPoint(double /*one*/, int re, int im) {
  return {re * kLargestDoubleTerm, im * kLargestDoubleTerm};
}

HybridPoint largestPoint(HybridFactor<kQ> /*one*/, int re, int im) {
  return {{static_cast<float>(re) * kLargestQuotient, static_cast<float>(im) * kLargestQuotient}, {}};
}

mpz_class largestTerm(double /*one*/) { return kLargestDoubleTerm; }
mpz_class largestTerm(HybridFactor<kQ> /*one*/) { return mpz_class(kLargestQuotient) * kQ; }

// In every mix of signs, with the largest carry coming in.
template <int Balanced, class Factor>
void expectNoCarryLost(Factor one, StepFactor<Factor> stepOfOne, std::uint64_t bits) {
  SCOPED_TRACE(bits);
  const Step<Factor> step{.factor = stepOfOne, .wrapsFrom = 0, .bits = static_cast<int>(bits)};
  const Steps<Factor, 5> steps{{step, step, step, step, step}, {step, step, step, step, step}, {}, {}};
  const GroupPlace<Factor> place = placeAt<Factor>({one, one, 1}, steps, 0);
  for (int signs = 0; signs < 32; ++signs) {
    const auto sign = [&](int w) { return (signs >> w) % 2 == 0 ? 1 : -1; };
    WordGroup<4> group{};
    Rounder<Factor> rounder;
    TaskSums sums;
    const long long out = group.roundAndCarry(
        {largestPoint(one, sign(0), sign(1)), largestPoint(one, sign(2), sign(3))}, place, rounder, sums);
    const long long in = sign(4) * out;
    group.absorb<Balanced>(in, place, sums);
    mpz_class difference = (mpz_class(static_cast<double>(out)) << 4 * bits) - static_cast<double>(in);
    for (int w = 0; w < 4; ++w) difference += (group.words[w] - sign(w) * largestTerm(one)) << w * bits;
    EXPECT_EQ(difference, 0);
    EXPECT_EQ(rounder.worstError(), 0);
    EXPECT_LE(std::abs(group.words[Balanced]), (1 << 28) + (1 << 27));  // the checksums double it
    EXPECT_EQ(CarryMessage::alone(CarryMessage::packAlone(in, 3)), in);
  }
}

TEST(WordGroup, LosesNoCarryAtAnyWordSizeThatAnEngineAccepts) {
  for (std::uint64_t bits = kCufftFewestBits; bits <= WordLayout::kMostBits; ++bits) {
    expectNoCarryLost<3>(1.0, {1}, bits);
    if (bits >= kDouble.fewestBits) expectNoCarryLost<1>(1.0, {1}, bits);
    if (bits >= kHybrid.fewestBits) expectNoCarryLost<1>(HybridFactor<kQ>{1, 0}, {1, 0, 0}, bits);
  }
}

TEST(CarryMessage, TakesJustTheCarriesThatComeOutOfItUnchanged) {
  constexpr long long kLimit = CarryMessage::kLimit;
  for (const long long base : {0LL, kLimit, 2 * kLimit, 4 * kLimit, kLimit << 11}) {
    for (const long long carry : {base - 1, base, base + 1, -base - 1, -base, -base + 1}) {
      SCOPED_TRACE(carry);
      const long long message = CarryMessage::pack(carry, carry, 3);
      EXPECT_EQ(CarryMessage::allFit({0, carry}), CarryMessage::second(message) == carry);
      EXPECT_EQ(CarryMessage::allFit({carry, 0}),
                CarryMessage::first(message) == carry && carry != CarryMessage::kElsewhere);
    }
  }
}

TEST(RunningSum, HoldsTheLargestNumbersAtTheLargestPower) {
  constexpr int kPower = 1 << (kChecksumBits - 1);
  constexpr int kLargest = (1 << 30) + (1 << 23) + 2;
  for (const auto& [usual, everyFourth] :
       {std::pair{kLargest, kLargest}, std::pair{-(1 << 27), -(3 << 28)}}) {
    RunningSum sum;
    mpz_class expected;
    for (int i = 0; i < 100; ++i) {
      const int number = i % 4 == 0 ? everyFourth : usual;
      sum.add(number, kPower);
      expected += mpz_class(number) * kPower;
    }
    EXPECT_EQ(sum.folded() % kChecksumMask, mpz_fdiv_ui(expected.get_mpz_t(), kChecksumMask));
  }
}

}  // namespace
}  // namespace culehmer::kernels
