#include "math/proof_layout.h"

#include <gmock/gmock.h>

namespace culehmer {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

TEST(ProofLayout, HasEachSumOfSpansAtTheLevelOfItsShortest) {
  EXPECT_THAT(proofPoints(1277, 3), ElementsAre(Pair(160, 2), Pair(320, 1), Pair(480, 2), Pair(639, 0),
                                                Pair(799, 2), Pair(959, 1), Pair(1119, 2)));
  EXPECT_THAT(proofPoints(1277, 0), ElementsAre());
}

TEST(ProofLayout, ThePointsOfTheHighestPowerAreDistinctAndBeforeTheEnd) {
  for (std::uint64_t exponent = 3; exponent < 5'000'000'000; exponent += exponent / 8 + 1) {
    const unsigned power = highestProofPower(exponent);
    const auto points = proofPoints(exponent, power);
    ASSERT_EQ(points.size(), (1U << power) - 1) << exponent;
    ASSERT_LT(points.rbegin()->first, exponent);
  }
}

TEST(ProofLayout, TheUsualPowerGrowsByOneForEachFactorOfFour) {
  EXPECT_EQ(usualProofPower(3), 1U);
  EXPECT_EQ(usualProofPower(1'000'003), 7U);
  EXPECT_EQ(usualProofPower(59'999'999), 9U);
  EXPECT_EQ(usualProofPower(136'279'841), 10U);
  EXPECT_EQ(usualProofPower(240'000'000), 11U);
  EXPECT_EQ(usualProofPower(4'294'967'291), 13U);
}

}  // namespace
}  // namespace culehmer
