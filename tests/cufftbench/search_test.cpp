#include "cufftbench/search/search.h"

#include <gmock/gmock.h>

#include "cufftbench/search/plan_table.h"
#include "tests/cufftbench/varied_family.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SearchTest : public testing::Test {
 protected:
  Rating search(const VariedFamily& family, std::size_t stopAfter = 99,
                std::chrono::seconds timeLimit = 24h) {
    outcome = searchPlans(makeHostDevice(), {{&family, VariedFamily::kLength}, VariedFamily::kLimit, 1},
                          {.timeLimit = timeLimit,
                           .tried = [&](const SearchStep& step) { tried.push_back(step.variant); },
                           .warn = [&](const std::string& line) { warnings.push_back(line); },
                           .stopWanted = [&] { return tried.size() == stopAfter; },
                           .now = [&] { return family.now(); }});
    return outcome.best.value().rating;
  }

  static VariedFamily::Plans everFaster() {
    VariedFamily::Plans plans;
    for (int i = 0; i < 20; ++i) plans.push_back({"plan" + std::to_string(i), {1e-3 * std::pow(0.9, i)}});
    return plans;
  }

  SearchOutcome outcome;
  std::vector<std::string> tried, warnings;
};

TEST_F(SearchTest, ClimbsPastASlowerPlanToTheFastestAndTriesEachOnce) {
  const Rating best = search(
      VariedFamily({{"a", {1e-3}}, {"b", {2e-3}}, {"c", {0.9e-3}}, {"d", {0.87e-3}}, {"e", {0.95e-3}}}));
  EXPECT_EQ(best.choice.variant, "d");
  EXPECT_EQ(best.largestExponent, VariedFamily::kLimit);
  EXPECT_NEAR(outcome.overUsual, 0.87, 0.01);
  EXPECT_THAT(tried, ElementsAre("b", "c", "d", "e"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SearchTest, LetsNoPlanWinByNoise) {
  EXPECT_EQ(search(VariedFamily({{"a", {}}, {"b", {}}, {"c", {0.998e-3}}})).choice.variant, "a");
  EXPECT_EQ(outcome.overUsual, 1);
}

TEST_F(SearchTest, GivesAPlanThatRoundsWorseALowerLimitAndOneThatRoundsBetterNoHigher) {
  EXPECT_EQ(search(VariedFamily({{"a", {}}, {"b", {0.5e-3, 0.25}}})).largestExponent,
            VariedFamily::kLimit - VariedFamily::kLength / 2);
  EXPECT_EQ(search(VariedFamily({{"a", {}}, {"b", {0.5e-3, 0.05}}})).largestExponent, VariedFamily::kLimit);
  EXPECT_EQ(search(VariedFamily({{"a", {}}, {"b", {0.5e-3, 0.45}}})).choice.variant, "a");
  EXPECT_FALSE(outcome.failed);
}

TEST_F(SearchTest, PassesOverAPlanThatIsWrongOrDoesNotCompile) {
  const VariedFamily family(
      {{"a", {}}, {"b", {.seconds = 1e-4, .isWrong = true}}, {"c", {.seconds = 1e-4, .compiles = false}}});
  EXPECT_EQ(search(family).choice.variant, "a");
  EXPECT_TRUE(outcome.failed);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("as b FAILED: it squared a known value wrongly"),
                                    HasSubstr("as c is left out")));
}

TEST_F(SearchTest, KeepsWhatItHasFoundAtAStop) {
  EXPECT_EQ(search(VariedFamily(everFaster()), 3).choice.variant, "plan3");
}

TEST_F(SearchTest, EndsWithinItsTime) {
  const VariedFamily family(everFaster());
  const Rating best = search(family, 99, 300s);
  EXPECT_LE(family.now().time_since_epoch(), 300s);
  EXPECT_THAT(best.choice.variant, testing::Not(testing::AnyOf("plan0", "plan19")));
}

std::uint64_t printedLimit(MadeUpPlan plan) {
  const VariedFamily family({{"a", {}}, {"b", plan}});
  const std::vector<std::string> rows =
      measureTableRows(makeHostDevice(), {{&family, VariedFamily::kLength, "b"}, VariedFamily::kLimit, 1});
  EXPECT_THAT(rows, ElementsAre(testing::StartsWith("b ")));
  return std::stoull(rows.at(0).substr(2));
}

// By the rule for limits, a mean round-off of 0.233 is just right for kLimit.
TEST(PlanTable, KeepsALimitThatItConfirmsAndMovesOneThatItDoesNot) {
  EXPECT_EQ(printedLimit({.roundOff = 0.237}), VariedFamily::kLimit);
  const auto lost = static_cast<double>(VariedFamily::kLimit - printedLimit({.roundOff = 0.33}));
  EXPECT_NEAR(lost / VariedFamily::kLength, 0.25, 0.005);  // bits a word
}

TEST(PlanTable, HeedsTheRoundOffOfProducts) {
  EXPECT_GT(printedLimit({.roundOff = 0.05}), VariedFamily::kLimit);
  EXPECT_EQ(printedLimit({.roundOff = 0.05}), printedLimit({.roundOff = 0.01}));
}

TEST(PlanTable, PrintsNoRowForAWrongPlan) { EXPECT_THROW(printedLimit({.isWrong = true}), WrongResult); }

TEST(TimeToSearch, IsAHundredthOfTheTestFromAMinuteToFive) {
  EXPECT_EQ(timeToSearch(1h).count(), 0);
  EXPECT_NEAR(timeToSearch(200min).count(), 120, 1e-6);
  EXPECT_EQ(timeToSearch(100h).count(), 300);
}

}  // namespace
}  // namespace culehmer::test
