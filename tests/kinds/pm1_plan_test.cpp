// The parts of P−1 that need no engine.
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "kinds/pminus1/bounds_choice.h"
#include "kinds/pminus1/card_memory.h"
#include "kinds/pminus1/factors.h"
#include "kinds/pminus1/odds.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Stage2Room roomFor(std::uint64_t spectra, std::uint64_t mostTerms = 2048) {
  return roomWith([=](std::uint64_t /*degree*/) { return Stage2Offer{spectra, mostTerms, 1.6, 0.25}; });
}

// Which numbers the values of stage 2 have covered, worked out from the definition.
class Tally {
 public:
  explicit Tally(std::uint64_t largest) : isCovered_(largest + 1), isComposite_(largest + 1) {
    for (std::uint64_t prime = 2; prime * prime <= largest; ++prime) {
      for (std::uint64_t n = prime * prime; n <= largest; n += prime) isComposite_[n] = 1;
    }
  }

  void clear() { std::ranges::fill(isCovered_, 0); }

  void add(const Stage2Plan& plan, std::uint64_t values) {
    for (std::uint64_t j = 1; j < plan.stride / 2; ++j) {
      if (std::gcd(j, plan.stride) != 1) continue;
      for (std::uint64_t m = plan.first; m < plan.first + values; ++m)
        isCovered_.at(m * plan.stride - j) = isCovered_.at(m * plan.stride + j) = 1;
    }
  }

  // 0 if each has a multiple that is covered.
  [[nodiscard]] std::uint64_t firstMissedPrime(std::uint64_t above, std::uint64_t upTo) const {
    for (std::uint64_t prime = above + 1; prime <= upTo; ++prime) {
      if (isComposite_.at(prime) != 0) continue;
      std::uint64_t multiple = prime;
      while (multiple < isCovered_.size() && isCovered_[multiple] == 0) multiple += prime;
      if (multiple >= isCovered_.size()) return prime;
    }
    return 0;
  }

 private:
  std::vector<char> isCovered_;
  std::vector<char> isComposite_;
};

class Stage2Plans : public ::testing::Test {
 protected:
  static constexpr std::uint64_t kLargestB2Here = 60'000;

  // Small numbers are as likely as large ones.
  std::uint64_t pick(std::uint64_t least, std::uint64_t most) {
    std::uniform_real_distribution<double> power(std::log(static_cast<double>(least)),
                                                 std::log(static_cast<double>(most + 1)));
    return std::clamp(static_cast<std::uint64_t>(std::exp(power(random))), least, most);
  }

  // Sweeps are cheap here, so that long strides are chosen for small bounds too.
  Stage2Room anyRoom() {
    const std::uint64_t spectra = pick(9, 2000);
    const std::uint64_t mostTerms = pick(3, 2048);
    const std::uint64_t favourite = pick(1, 72);
    return roomWith([=](std::uint64_t degree) {
      const double cost = degree == favourite ? 1e-3 : 1;
      return Stage2Offer{spectra, mostTerms, cost, cost};
    });
  }

  // As far as one run gets before it is stopped.
  Coverage runOnce(const Coverage& covered, Bounds bounds) {
    const Stage2Room room = anyRoom();
    const Stage2Plan plan = planStage2(covered, bounds, room).value();
    EXPECT_LE(plan.spectra(), room.at(plan.degree).spectra);
    EXPECT_LE(plan.terms(), room.at(plan.degree).mostTerms);
    EXPECT_EQ(offsetsOf(plan.stride).size(), plan.degree);
    EXPECT_GE(plan.coverageAfter(plan.values).whole, bounds.b2);
    const std::uint64_t values = random() % 3 == 0 ? plan.values : random() % (plan.values + 1);
    tally.add(plan, values);
    return plan.coverageAfter(values);
  }

  std::mt19937_64 random{29};
  Tally tally{2 * kLargestB2Here};
};

TEST_F(Stage2Plans, CoverEveryPrimeForAnyBoundsMemoryAndPointsOfResuming) {
  for (int trial = 0; trial < 400; ++trial) {
    tally.clear();
    const std::uint64_t b1 = pick(2, 3000);
    Bounds bounds{b1, pick(b1 + 1, kLargestB2Here)};
    for (Coverage covered = Coverage::afterStage1(b1); covered.whole < bounds.b2;) {
      covered = runOnce(covered, bounds);
      ASSERT_EQ(tally.firstMissedPrime(b1, covered.whole), 0U) << "trial " << trial;
      if (random() % 4 == 0) bounds.b2 = pick(b1 + 1, kLargestB2Here);
    }
  }
}

TEST(Stage2Plan, UsesTheMemoryThatThereIsAndNeedsNineSpectra) {
  const auto planFor = [](std::uint64_t spectra, std::uint64_t b2 = 1'000'000'000) {
    return planStage2(Coverage::afterStage1(1'000'000), {1'000'000, b2}, roomFor(spectra));
  };
  EXPECT_EQ(planFor(8), std::nullopt);
  EXPECT_EQ(planFor(9).value().stride, 6U);
  EXPECT_EQ(planFor(120).value().stride, 210U);
  EXPECT_EQ(planFor(1080).value().stride, 2310U);
  EXPECT_GE(planFor(1080, kLargestB2).value().coverageAfter(UINT32_MAX).to, 9'000'000'000'000U);
}

TEST(Stage2Memory, LeavesAMarginOrKeepsToTheLimitAndIsShared) {
  constexpr std::uint64_t kGiB = 1U << 30;
  const EngineOutlook card{.totalBytes = 25 * kGiB, .freeBytes = 20 * kGiB};
  EXPECT_EQ(MemoryShare().bytesOf(card), 19 * kGiB);
  EXPECT_EQ(MemoryShare{.tests = 3}.bytesOf(card), 8 * kGiB);
  EXPECT_EQ(MemoryShare{.limit = 7 * kGiB}.bytesOf(card), 7 * kGiB);
  EXPECT_EQ(MemoryShare{.limit = 99 * kGiB}.bytesOf(card), 20 * kGiB);
  EXPECT_EQ(MemoryShare().bytesOf({.totalBytes = 25 * kGiB, .freeBytes = kGiB / 2}), 0U);
}

// The first four are the figures of Prime95 31.07, and the rest come from the same model in Python.
TEST(Odds, AgreeWithPrime95s) {
  EXPECT_NEAR(dickman(3), 0.0486084, 1e-6);
  const auto expectPercent = [](std::uint64_t exponent, double bits, Bounds bounds, double percent) {
    EXPECT_NEAR(100 * chanceOfFactor(exponent, bits, bounds), percent, percent / 100) << exponent;
  };
  expectPercent(30000001, 72, {95000, 1840000}, 2.12);
  expectPercent(60000011, 75, {288000, 40275000}, 3.87);
  expectPercent(110000017, 77, {472000, 42865000}, 3.76);
  expectPercent(332000027, 81, {1116000, 47045000}, 3.40);
  expectPercent(136279841, 77, {1000000, 1000000}, 1.605);
  expectPercent(136279841, 77, {1000000, 1000000000}, 6.786);
}

TEST(BoundsChoice, GoesFurtherWithMoreMemoryAndHigherStakes) {
  const Stakes stakes{136279841, 77, 1};
  const Bounds none = mostProfitableBounds(stakes, roomFor(0)).value();
  const Bounds small = mostProfitableBounds(stakes, roomFor(105)).value();
  const Bounds large = mostProfitableBounds(stakes, roomFor(1080)).value();
  EXPECT_FALSE(none.hasStage2());
  EXPECT_THAT(small.b1, ::testing::AllOf(::testing::Ge(250'000U), ::testing::Le(1'000'000U)));
  EXPECT_GT(large.b2, 5 * small.b2);
  EXPECT_EQ(mostProfitableB2(stakes, large.b1, roomFor(1080)), large.b2);
  EXPECT_GT(mostProfitableBounds({136279841, 77, 2}, roomFor(1080)).value().b1, large.b1);
}

TEST(BoundsChoice, FindsNoneThatPayAfterDeepTrialFactoringOrForNoStakes) {
  EXPECT_EQ(mostProfitableBounds({1277, 60, 2}, roomFor(1080)), std::nullopt);
  EXPECT_EQ(mostProfitableBounds({136279841, 77, 0}, roomFor(1080)), std::nullopt);
}

TEST(BoundsChoice, MatchesOneBoundToTheOther) {
  const Stage2Room room = roomFor(330);
  const std::uint64_t b2 = matchingB2(1'000'000, room);
  EXPECT_NEAR(stage2Cost({1'000'000, b2}, room), 1.35e6, 0.2e6);
  EXPECT_NEAR(static_cast<double>(matchingB1(b2, room)), 1e6, 0.21e6);
  EXPECT_EQ(matchingB2(1'000'000, roomFor(0)), 1'000'000U);
}

TEST(Factors, Stage1sExponentIsTwiceTheExponentTimesTheLeastCommonMultiple) {
  mpz_class multiple = 1;
  for (unsigned b1 = 2; b1 <= 1100; ++b1) {
    multiple = lcm(multiple, b1);
    ASSERT_EQ(stage1Exponent(1277, b1), 2 * 1277 * multiple) << b1;
  }
}

TEST(Factors, AreSplitIntoPrimesWhicheverStageFoundThem) {
  EXPECT_THAT(factorsShownBy(mpz_class(980719) * 4666639 * 5, 1097, {}, {1000, 1000}),
              ElementsAre("980719", "4666639"));
  // Their k are 317 · 19403 and 2² · 3 · 13 · 270577.
  EXPECT_THAT(factorsShownBy(mpz_class("108817410937") * mpz_class("15856636079"), 1289, {}, {317, 300'000}),
              ElementsAre("15856636079", "108817410937"));
}

TEST(Factors, AreNeverTheWholeNumberOrKnown) {
  EXPECT_THAT(factorsShownBy(0, 29, {}, {50000, 50000}), ElementsAre("233", "1103", "2089"));
  EXPECT_THAT(factorsShownBy(0, 29, {"1103"}, {50000, 50000}), ElementsAre("233", "2089"));
  EXPECT_THAT(factorsShownBy(0, 11, {"23"}, {100, 100}), IsEmpty());
  EXPECT_THAT(factorsShownBy(0, 7, {}, {100, 100}), IsEmpty());
  EXPECT_THAT(factorsShownBy(-1, 1277, {}, {100, 100}), IsEmpty());
  EXPECT_THROW(factorsShownBy(0, 110527, {}, {100, 100}), std::runtime_error);
}

}  // namespace
}  // namespace culehmer::test
