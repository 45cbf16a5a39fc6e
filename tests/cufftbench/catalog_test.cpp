#include "cufftbench/choice/catalog.h"

#include <gtest/gtest.h>

#include <cmath>
#include <utility>

#include "cufftbench/choice/round_off_limit.h"
#include "engine/cufft/cufft_family.h"
#include "engine/fused/fused_family.h"
#include "tests/cufftbench/made_up_family.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {
namespace {

TEST(BuiltInRatings, RiseAndAreWithinTheBoundsOnAnyLength) {
  for (const EngineFamily* family : builtInFamilies()) {
    std::uint64_t last = 0;
    for (const RatedLength& rated : family->ratings(hostDeviceInfo())) {
      SCOPED_TRACE((EngineChoice{family, rated.length}.name()));
      EXPECT_GT(rated.length, std::exchange(last, rated.length));
      EXPECT_TRUE(family->runsOn(rated.length, hostDeviceInfo()));
      EXPECT_GE(rated.largestExponent, family->cautiousExponent(rated.length));
      EXPECT_LE(rated.largestExponent, family->boldestExponent(rated.length));
    }
  }
}

TEST(BuiltInRatings, CoverEveryLengthOfOurOwnKernels) {
  for (const EngineFamily* family : builtInFamilies()) {
    if (family->traits().limitsVary) continue;
    EXPECT_EQ(family->ratings(hostDeviceInfo()).size(), family->lengths().size()) << family->name();
  }
}

TEST(Catalog, HasASafeLengthForEveryExponentOnAnyCard) {
  for (const std::size_t sharedKiB : {48, 99, 227}) {
    gpu::DeviceInfo card = hostDeviceInfo();
    card.sharedBytesPerBlock = sharedKiB << 10;
    card.fp32PerFp64 = sharedKiB == 99 ? 64 : 2;
    const Catalog catalog(builtInFamilies(), card, {});
    for (std::uint64_t exponent = 4294967291; exponent > 7000; exponent -= exponent / 50) {
      for (const Families& among : {builtInFamilies(), Families{&cufftFamily()}}) {
        const EngineChoice best = catalog.best(exponent, among).value();
        ASSERT_TRUE(best.runsOn(card) && catalog.ratingOf(best).suits(exponent)) << exponent;
        ASSERT_TRUE(catalog.best(exponent, among, {best.length}) || exponent < 12 * best.length) << exponent;
      }
    }
  }
}

// Three families with tables of the test's own, so that measuring the real ones again changes nothing here.
class CatalogTest : public testing::Test {
 protected:
  [[nodiscard]] std::string choice(std::uint64_t exponent, const Families& among,
                                   const LengthFloor& floor = {}) const {
    const std::optional<EngineChoice> best = Catalog(all, card, tuned).best(exponent, among, floor);
    return best ? best->name() : "none";
  }

  static constexpr std::uint64_t kExponent = 136279841;
  MadeUpFamily doubles{madeUpTraits("doubles", 80),
                       {{5120 * kK, 96000000, 67},
                        {7168 * kK, 133000000, 94},
                        {7680 * kK, 143000000, 106},
                        {8192 * kK, 152000000, 105},
                        {9216 * kK, 171000000, 130}}};
  MadeUpFamily singles{madeUpTraits("singles", 0),
                       {{7168 * kK, 140000000, 150}, {8192 * kK, 160000000, 170}}};
  MadeUpFamily library{
      madeUpTraits("library", 92, true),
      {{6400 * kK, 118000000, 296}, {7776 * kK, 142000000, 367}, {7840 * kK, 143000000, 400}}};
  Families all{&doubles, &singles, &library};
  gpu::DeviceInfo card = hostDeviceInfo();
  std::vector<Rating> tuned;
};

TEST_F(CatalogTest, TakesTheFastestAndAfterRoundOffALongerOne) {
  EXPECT_EQ(choice(kExponent, all), "doubles 8192K");
  EXPECT_EQ(choice(kExponent, {&library}), "library 7776K");
  EXPECT_EQ(choice(kExponent, all, {8192 * kK}), "doubles 9216K");
  EXPECT_EQ(choice(2271952979, {&doubles}), "none");
}

TEST_F(CatalogTest, ALengthThatWasTooShortBindsOnlyItsOwnEngine) {
  LengthFloor floor;
  floor.raise("doubles", 9216 * kK);
  EXPECT_EQ(choice(kExponent, all, floor), "singles 7168K");
}

TEST_F(CatalogTest, WhereDoublePrecisionIsSlowAvoidsItOrTakesTheShortest) {
  card.fp32PerFp64 = 64;
  EXPECT_EQ(choice(kExponent, all), "singles 7168K");
  EXPECT_EQ(choice(kExponent, {&doubles, &library}), "doubles 7680K");
}

TEST_F(CatalogTest, FollowsTuningThatHasMetTheUsualChoice) {
  tuned = {{{&library, 7840 * kK}, 140000000, 800}};
  EXPECT_EQ(choice(kExponent, all), "doubles 8192K");
  tuned.push_back({{&doubles, 8192 * kK}, 140000000, 900});
  EXPECT_EQ(choice(kExponent, all), "library 7840K");
  EXPECT_EQ(choice(95000011, all), "doubles 5120K");
}

TEST_F(CatalogTest, DoesNotBelieveAFileThatClaimsTooManyBits) {
  tuned = {{{&doubles, 7168 * kK}, 200000000, 1},
           {{&library, 6400 * kK}, 200000000, 1},
           {{&doubles, 8192 * kK}, 140000000, 100}};
  EXPECT_EQ(choice(kExponent, all), "doubles 8192K");
}

RoundOff sample(double mean, double deviation) {
  return {.max = 2 * mean,
          .sum = mean * 100,
          .sumOfSquares = (mean * mean + deviation * deviation) * 100,
          .products = 100};
}

TEST(RoundOffLimit, GivesHalfABitForHalfTheErrorAndLessForMoreSpread) {
  constexpr std::uint64_t kLength = 4096 * kK;
  constexpr std::uint64_t kExponent = 17 * kLength;
  const auto bits = [](double mean, double spread) {
    return static_cast<double>(
               largestSafeExponent({&fusedFamily(), kLength}, kExponent, sample(mean, mean * spread))) /
           kLength;
  };
  EXPECT_NEAR(bits(0.05, 0.06) - bits(0.1, 0.06), 0.5, 1e-6);
  EXPECT_LT(bits(0.1, 0.09), bits(0.1, 0.06));
  EXPECT_EQ(bits(0.1, 0), bits(0.1, 0.05));
}

// On an H100, M6972593 at 384K had a mean error of 0.01796, a spread of 7%, and at worst 0.03266 in its whole
// test. Scaled to the limit, that test must stay under it.
TEST(RoundOffLimit, LeavesRoomForTheWorstErrorOfARealTest) {
  constexpr std::uint64_t kLength = 384 * kK;
  constexpr std::uint64_t kExponent = 6972593;
  const std::uint64_t limit =
      largestSafeExponent({&fusedFamily(), kLength}, kExponent, sample(0.01796, 0.01796 * 0.07));
  const double worstAtLimit = 0.03266 * std::pow(4, static_cast<double>(limit - kExponent) / kLength);
  EXPECT_LT(worstAtLimit, 0.95 * kRoundOffLimit);
  EXPECT_GT(worstAtLimit, 0.85 * kRoundOffLimit);
}

}  // namespace
}  // namespace culehmer::test
