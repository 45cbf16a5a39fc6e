#include "cufftbench/choice/catalog.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "cufftbench/choice/round_off_limit.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {
namespace {

std::string choice(const Catalog& catalog, std::uint64_t exponent, EngineKind engine = EngineKind::kAuto,
                   std::uint64_t longerThan = 0) {
  const std::optional<Method> method = catalog.best(exponent, engine, longerThan);
  return method ? method->name() : "none";
}

TEST(BuiltInRatings, CoverEveryFusedLengthWithinTheBoundsOnAnyLength) {
  std::vector<std::uint64_t> fused;
  for (const Rating& rating : builtInRatings()) {
    EXPECT_TRUE(rating.method.exists()) << rating.method.name();
    EXPECT_GE(rating.largestExponent, cautiousExponent(rating.method.length)) << rating.method.name();
    EXPECT_LE(rating.largestExponent, boldestExponent(rating.method.length)) << rating.method.name();
    if (rating.method.engine == EngineKind::kFused) fused.push_back(rating.method.length);
  }
  EXPECT_EQ(fused, lengthsOf(EngineKind::kFused));
}

TEST(Catalog, HasASafeLengthForEveryExponentOnAnyCard) {
  for (const std::size_t sharedKiB : {48, 99, 227}) {
    gpu::DeviceInfo card = hostDeviceInfo();
    card.sharedBytesPerBlock = sharedKiB << 10;
    card.fp32PerFp64 = sharedKiB == 99 ? 64 : 2;
    const Catalog catalog(card, {});
    for (std::uint64_t exponent = 4294967291; exponent > 7000; exponent -= exponent / 50) {
      for (const EngineKind engine : {EngineKind::kAuto, EngineKind::kCufft}) {
        const Method method = catalog.best(exponent, engine, 0).value();
        ASSERT_TRUE(method.runsOn(card) && catalog.ratingOf(method).suits(exponent)) << exponent;
        ASSERT_TRUE(catalog.best(exponent, engine, method.length) || exponent < 12 * method.length)
            << exponent;
      }
    }
  }
}

TEST(Catalog, TakesTheFastestAndAfterRoundOffALongerOne) {
  const Catalog catalog(hostDeviceInfo(), {});
  EXPECT_EQ(choice(catalog, 136279841), "fused 7680K");
  EXPECT_EQ(choice(catalog, 136279841, EngineKind::kCufft), "cufft 7776K");
  EXPECT_EQ(choice(catalog, 136279841, EngineKind::kAuto, 7680 * kK), "fused 8192K");
  EXPECT_EQ(choice(catalog, 2271952979, EngineKind::kFused), "none");
}

TEST(Catalog, TakesTheShortestWhereDoublePrecisionIsSlow) {
  gpu::DeviceInfo card = hostDeviceInfo();
  card.fp32PerFp64 = 64;
  EXPECT_EQ(choice(Catalog(card, {}), 20300011), "fused 1080K");
}

TEST(Catalog, FollowsTuningThatHasMetTheUsualChoice) {
  const Rating usual{{EngineKind::kFused, 7680 * kK}, 140000000, 900};
  const Rating other{{EngineKind::kCufft, 7840 * kK}, 140000000, 800};
  EXPECT_EQ(choice(Catalog(hostDeviceInfo(), std::vector{usual, other}), 136279841), "cufft 7840K");
  EXPECT_EQ(choice(Catalog(hostDeviceInfo(), std::vector{other}), 136279841), "fused 7680K");
  EXPECT_EQ(choice(Catalog(hostDeviceInfo(), std::vector{usual, other}), 95000011), "fused 5120K");
}

TEST(Catalog, DoesNotBelieveAFileThatClaimsTooManyBits) {
  const std::vector<Rating> tuned{{{EngineKind::kFused, 7168 * kK}, 200000000, 1},
                                  {{EngineKind::kCufft, 6400 * kK}, 200000000, 1},
                                  {{EngineKind::kFused, 7680 * kK}, 140000000, 100}};
  EXPECT_EQ(choice(Catalog(hostDeviceInfo(), tuned), 136279841), "fused 7680K");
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
    return static_cast<double>(largestSafeExponent(kLength, kExponent, sample(mean, mean * spread))) /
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
  const std::uint64_t limit = largestSafeExponent(kLength, kExponent, sample(0.01796, 0.01796 * 0.07));
  const double worstAtLimit = 0.03266 * std::pow(4, static_cast<double>(limit - kExponent) / kLength);
  EXPECT_LT(worstAtLimit, 0.95 * kRoundOffLimit);
  EXPECT_GT(worstAtLimit, 0.85 * kRoundOffLimit);
}

}  // namespace
}  // namespace culehmer::test
