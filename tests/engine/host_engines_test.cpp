// The GPU engines, kernels and all, on the host.
#include "tests/engine/host_engines.h"

#include <cmath>
#include <random>

#include "common/errors.h"
#include "engine/dwt/word_layout.h"
#include "math/mersenne.h"
#include "tests/engine/gmp_oracle.h"

namespace culehmer::test {
namespace {

using kernels::kDouble;
using kernels::kHybrid;
using kernels::Plan;

constexpr std::uint64_t kMostBits = 19;  // safe at all of these lengths

// With the small plans, between them: every kind of DFT, both kinds of barrier, 2 and 4 columns, coprime
// stages, and stages that take several rounds.
constexpr Plan kWarpPlan{{6, 16, 1, 8, 2, 64, 1}, {1, 7, 3, 4, 2, 32, 1}, kDouble};
constexpr Plan kWidePlan{{2, 6, 1, 4, 4, 64, 1}, {9, 16, 1, 8, 2, 96, 1}, kDouble};
constexpr Plan kCoprimePlan{{5, 16, 1, 8, 2, 64, 1}, {3, 2, 1, 4, 2, 32, 1}, kDouble};
constexpr Plan kWideCoprimePlan{{15, 4, 1, 4, 4, 32, 1}, {2, 4, 1, 4, 2, 32, 1}, kDouble};
constexpr Plan kHybridPowerOfTwoPlan{
    {2, 2, 8, 4, 2, 32, 1}, {1, 2, 2, 8, 2, 32, 1}, kHybrid, kSmallTestPrime, true};
constexpr Plan kHybridOddPlan{{2, 4, 1, 2, 4, 32, 1}, {7, 3, 6, 4, 2, 64, 1}, kHybrid, kSmallTestPrime};
constexpr Plan kHybridCoprimePlan{
    {15, 4, 1, 4, 2, 32, 1}, {3, 2, 1, 8, 2, 32, 1}, kHybrid, kLargeTestPrime, true};

std::unique_ptr<Engine> fusedOnHost(Plan plan, std::uint64_t exponent, int mailSlots = 3,
                                    BlockOrder order = BlockOrder::kRising) {
  plan.mailSlots = mailSlots;
  return makeFusedEngine(makeHostDevice(order), exponent, plan, {});
}

TEST(FusedOnHost, AgreesWithGmpAtTheMostAndFewestBits) {
  for (const Plan& plan : {kSmallPlan, kSmallHybridPlan}) {
    const std::uint64_t fewestBits = plan.arithmetic.fewestBits;
    const std::uint64_t mostBits = plan.arithmetic == kHybrid ? kMostBits + 1 : kMostBits;
    for (const std::uint64_t exponent : {mostBits * plan.words() - 1, fewestBits * plan.words() + 1}) {
      expectAllArithmetic(*fusedOnHost(plan, exponent), exponent);
    }
  }
}

TEST(FusedOnHost, AgreesWithGmpInOtherShapes) {
  for (const Plan& plan : {kWarpPlan, kWidePlan, kCoprimePlan, kWideCoprimePlan, kHybridPowerOfTwoPlan,
                           kHybridOddPlan, kHybridCoprimePlan}) {
    const std::uint64_t exponent = 18 * plan.words() + 1237;
    expectLucasLehmerSteps(*fusedOnHost(plan, exponent, plan.tiles()), exponent, 3, 54321);
  }
}

TEST(FusedOnHost, HalvesASquaresRoundOffWithParitiesAndStillMultiplies) {
  Plan plan = kSmallHybridPlan;
  plan.usesParities = true;
  for (const std::uint64_t exponent : {20 * plan.words() + 1000, 20 * plan.words() + 1001}) {
    const auto roundOffOf = [&](const Plan& one) {
      const auto engine = fusedOnHost(one, exponent);
      engine->write(0, randomResidue(exponent, 1));
      return engine->square(0, 10).roundOff.mean();
    };
    EXPECT_NEAR(roundOffOf(plan) / roundOffOf(kSmallHybridPlan), 0.5, 0.05);
    expectAllArithmetic(*fusedOnHost(plan, exponent), exponent);
  }
}

// Words that all have one sign add up to carries on both sides of the most that a message holds.
TEST(FusedOnHost, PassesOnCarriesThatAreTooLargeForAMessage) {
  const std::uint64_t length = kWarpPlan.words();
  const std::uint64_t exponent = 17 * length;  // every word has 17 bits and the weight 1
  const Mersenne ring(exponent);
  const auto engine = fusedOnHost(kWarpPlan, exponent);
  std::mt19937 random(2);
  for (const double carry : {0.5, 0.999, 1.001, 1.05}) {
    const double mean = std::sqrt(std::ldexp(carry, 30 + 17) / static_cast<double>(length));
    std::vector<int> words(length);
    for (int& word : words) word = static_cast<int>(mean) + static_cast<int>(random() % 8001) - 4000;
    const mpz_class value = WordLayout(exponent, length).join(words);
    for (const mpz_class& factor : {value, ring.reduce(-value)}) {
      engine->write(0, value);
      engine->write(1, factor);
      EXPECT_LE(engine->multiply(0, 1).roundOff.max, kRoundOffLimit);
      EXPECT_TRUE(engine->read(0).get() == ring.reduce(value * factor)) << carry;
    }
  }
}

TEST(FusedOnHost, LeavesTheBlocksThatFillTheLastClusterIdle) {
  Plan plan = kSmallPlan;
  plan.mailSlots = 3;
  ASSERT_EQ(plan.tiles() % 2, 0);
  const FusedHints hints{.column = {}, .row = {}, .tilesInCluster = 2};
  expectLucasLehmerSteps(*makeFusedEngine(makeHostDevice(), 70001, plan, hints), 70001, 5, 777);
}

TEST(FusedOnHost, ReportsBlocksThatStartOutOfOrderAndDoesNotHang) {
  const auto engine = fusedOnHost(kSmallPlan, 70001, 3, BlockOrder::kFalling);
  engine->write(0, 4);
  EXPECT_THROW(static_cast<void>(engine->square(0, 5)), DeviceError);
}

TEST(CufftOnHost, AgreesWithGmpAtTheMostAndFewestBits) {
  for (const std::uint64_t length : {1024, 2 * 1024, 21 * 1024}) {
    for (const std::uint64_t exponent : {kMostBits * length - 1, kCufftFewestBits * length + 1}) {
      expectAllArithmetic(*makeCufftEngine(makeHostDevice(), exponent, length), exponent);
    }
  }
}

TEST_P(EngineOnHost, RunsLongEnoughToReplayItsRecordings) {
  expectLucasLehmerSteps(*open(70001), 70001, 1 + 512 + 16 + 3, 777);
}

TEST_P(EngineOnHost, StaysBoundedAtTheFewestBits) {
  const std::uint64_t exponent = length() * fewestBits() + 1;
  expectLucasLehmerSteps(*open(exponent), exponent, 40, 5);
}

TEST_P(EngineOnHost, SquaresTheEdgesOfTheRange) {
  constexpr std::uint64_t kExponent = 70001;
  const Mersenne ring(kExponent);
  const auto engine = open(kExponent);
  for (const mpz_class& value :
       {mpz_class(0), mpz_class(1), ring.reduce(-1), ring.shifted(1, kExponent - 1)}) {
    engine->write(0, value);
    EXPECT_LE(engine->squareMinusTwo(0, 1, 0).roundOff.max, kRoundOffLimit);
    EXPECT_TRUE(engine->read(0).get() == ring.reduce(value * value - 2));
  }
}

TEST_P(EngineOnHost, ReportsTooManyBitsAsRoundOff) {
  for (const std::uint64_t exponent : {49 * length() / 2 - 1, 26 * length() + 1}) {
    const auto engine = open(exponent);
    engine->write(0, randomResidue(exponent, 1));
    EXPECT_GT(engine->square(0, 2).roundOff.max, kRoundOffLimit) << exponent;
  }
}

// A value that reads the same backwards has one huge word in its square, too large for the rounding to be
// trusted.
TEST_P(EngineOnHost, ReportsAWordTooLargeToRound) {
  const std::uint64_t bits = 22;
  const std::uint64_t exponent = bits * length();  // every word has the weight 1
  std::vector<int> words(length());
  std::mt19937 random(1);
  for (std::size_t j = 1; j <= length() / 2; ++j)
    words[j] = words[length() - j] = static_cast<int>(random() % (1 << bits)) - (1 << (bits - 1));
  const auto engine = open(exponent);
  engine->write(0, WordLayout(exponent, length()).join(words));
  EXPECT_EQ(engine->square(0, 1).roundOff.max, 0.5);
}

TEST_P(EngineOnHost, ReadsWhatARegisterHeldAtTheTimeEvenAfterTheEngineIsGone) {
  auto engine = open(70001);
  engine->write(0, 3);
  engine->copy(5, 0);
  auto before = engine->read(0);
  static_cast<void>(engine->square(0, 2));
  auto after = engine->read(0);
  auto copied = engine->read(5);
  engine.reset();
  EXPECT_EQ(before.get(), 3);
  EXPECT_EQ(after.get(), 81);
  EXPECT_EQ(copied.get(), 3);
}

INSTANTIATE_TEST_SUITE_P(Each, EngineOnHost, everyEngine(), engineName);

}  // namespace
}  // namespace culehmer::test
