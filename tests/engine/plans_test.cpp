#include "engine/fused/plans/plans.h"

#include <gtest/gtest.h>

#include <set>

#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/arithmetic/hybrid/hybrid.cuh"
#include "engine/fused/fused_engine.h"
#include "engine/fused/fused_family.h"
#include "tests/engine/gmp_oracle.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {
namespace {

constexpr int kK = 1024;

// Returns the longest.
int expectSmallStepsFrom1M(std::span<const RatedPlan> plans, double largestStep) {
  int last = 0;
  for (const RatedPlan& rated : plans) {
    EXPECT_GE(rated.plan.words(), last);
    EXPECT_TRUE(last < 1024 * kK || rated.plan.words() <= largestStep * last) << last / kK;
    last = rated.plan.words();
  }
  return last;
}

TEST(FusedPlans, RiseBySmallStepsFrom1M) {
  EXPECT_EQ(expectSmallStepsFrom1M(fusedPlans(), 1.08), 56448 * kK);
  EXPECT_GT(fusedPlans().back().largestExponent, 1'000'000'000U);  // the last that PrimeNet hands out
  EXPECT_EQ(expectSmallStepsFrom1M(hybridPlans(), 1.12), 36 * kK * kK);
}

TEST(HybridPlans, AreClosestWhereMostTestsRunAndKeepEveryReleasedLength) {
  std::set<int> lengths;
  for (const RatedPlan& rated : hybridPlans()) lengths.insert(rated.plan.words() / kK);
  for (auto length = lengths.find(2048); *length < 12288; ++length)
    EXPECT_LE(*std::next(length), 1.07 * *length);
  for (const int released :
       {4,    6,    8,    12,   16,   24,   32,    48,    64,    96,    128,   192,   256,   384,   448,
        512,  768,  896,  1024, 1152, 1344, 1536,  1792,  2048,  2304,  2688,  3072,  3584,  4096,  4608,
        4928, 5376, 6144, 7168, 8192, 9216, 10752, 12288, 14336, 16384, 18432, 21504, 24576, 28672, 32768}) {
    EXPECT_TRUE(lengths.contains(released)) << released;
  }
}

TEST(HybridPlans, EachHaveAPrime) {
  for (const RatedPlan& rated : hybridPlans())
    EXPECT_NE(mpz_probab_prime_p(mpz_class(rated.plan.prime).get_mpz_t(), 25), 0) << rated.plan.prime;
}

TEST(Plans, ArePrintedAsTheirTablesSpellThem) {
  const std::vector<std::string> variants =
      hybridFamily().variantsForTable(1024 * kK, "rows=8x8x4x4/2/256/3,keep=50");
  ASSERT_EQ(variants.size(), 1U);
  EXPECT_EQ(hybridFamily().tableRow({1024 * kK, 19000001, 22.46}, variants[0]),
            "    {{{16, 8, 1, 4, 2, 128, 4}, {8, 8, 4, 4, 2, 256, 3}, kHybrid, 260046847, kParities}, "
            "19000001, 22.5},  // 1024K");
  EXPECT_EQ(fusedFamily().variantsForTable(11520 * kK, kUsualVariant).size(), 2U);
}

void expectSoundAndLaunchable(std::span<const RatedPlan> plans, int sharedKiBPerMultiprocessor) {
  for (const auto& [plan, largestExponent, microseconds] : plans) {
    SCOPED_TRACE(plan.words() / kK);
    kernels::Plan onHopper = plan;
    onHopper.loadsEarly = gainsByEarlyLoads(plan, hostDeviceInfo());
    EXPECT_TRUE(plan.isSound() && onHopper.isSound());
    for (const kernels::Shape& shape : {plan.column, plan.row}) {
      EXPECT_EQ(shape.threads % 32, 0);
      EXPECT_LE(shape.threads * shape.blocksPerMultiprocessor, 1024);  // the most of any card since Turing
      // The card reserves 1 KiB a block.
      EXPECT_LE((plan.sharedBytes(shape) + kK) * shape.blocksPerMultiprocessor,
                sharedKiBPerMultiprocessor * kK);
    }
  }
}

TEST(FusedPlans, AllMeetWhatTheKernelsAssumeAndFitAnH100) { expectSoundAndLaunchable(fusedPlans(), 228); }
TEST(HybridPlans, AllMeetWhatTheKernelsAssumeAndFitAGeForce) { expectSoundAndLaunchable(hybridPlans(), 100); }

bool keepsPointsApart(const kernels::SharedLayout& layout) {
  std::set<int> taken;
  for (int place = 0; place < layout.shape.inner; ++place) {
    for (int line = 0; line < layout.shape.lines; ++line) taken.insert(layout.inGroup(place, line));
  }
  return std::ssize(taken) == layout.shape.group() && *taken.rbegin() < layout.shape.group();
}

TEST(Plans, AreSoundOnlyWhereEachPointOfAGroupHasItsOwnPlace) {
  for (const auto arithmetic : {kernels::kDouble, kernels::kHybrid}) {
    for (int inner = 2; inner <= 16; inner += 2) {
      const kernels::Plan plan{
          {4, 4, 1, 4, 2, 32, 1}, {5, 4, 1, inner, 2, 32, 1}, arithmetic, 256 * 20 * inner - 1};
      EXPECT_EQ(plan.isSound(), keepsPointsApart(plan.layoutOf(plan.row))) << inner;
    }
  }
}

TEST(FusedPlans, GiveEachPairOfFrequenciesToOnePairOfRows) {
  for (const auto& [plan, largestExponent, microseconds] : fusedPlans()) {
    std::set<int> sizes;
    for (int pair = 0; pair < plan.pairs(); ++pair) sizes.insert(std::abs(plan.frequencyOf(pair)));
    EXPECT_EQ(std::ssize(sizes), plan.pairs()) << plan.words() / kK;
    EXPECT_EQ(*sizes.rbegin(), plan.rows() / 2) << plan.words() / kK;
  }
}

TEST(Plans, AreSoundOnlyWhereAnOddOuterRadixOfAColumnIsCoprimeToTheRest) {
  constexpr kernels::Shape kRow{4, 4, 1, 4, 2, 32, 1};
  EXPECT_TRUE((kernels::Plan{{15, 8, 1, 4, 2, 32, 1}, kRow, kernels::kDouble}.isSound()));
  EXPECT_FALSE((kernels::Plan{{15, 12, 1, 4, 2, 32, 1}, kRow, kernels::kDouble}.isSound()));
}

TEST(HybridPlans, LeaveNoExponentOutUpToEachCardsLimit) {
  const std::pair<int, std::uint64_t> cases[] = {{48, 180'255'079}, {64, 236'817'776}, {99, 628'294'916}};
  for (const auto& [sharedKiB, largest] : cases) {
    std::uint64_t served = 100'000;
    for (const auto& [plan, largestExponent, microseconds] : hybridPlans()) {
      if (plan.sharedBytes() > sharedKiB * kK ||
          std::cmp_greater(plan.arithmetic.fewestBits * plan.words(), served))
        continue;
      served = std::max(served, largestExponent);
    }
    EXPECT_GE(served, largest) << sharedKiB;
  }
}

TEST(Plans, KeepToWhatTheSharedMemoryOfAGeForce20Allows) {
  constexpr std::size_t k64KiB = std::size_t{64} * 1024;
  for (const std::uint64_t length : {1568 * kK, 1792 * kK, 3360 * kK, 3584 * kK})
    EXPECT_NE(planFor(fusedPlans(), length, k64KiB), nullptr) << length / kK;
  const kernels::Plan plan{{8, 8, 4, 4, 2, 256, 4}, {16, 16, 1, 8, 2, 256, 2}, kernels::kHybrid};
  EXPECT_EQ(k64KiB / plan.sharedBytes(plan.column), 3U);  // blocks on a multiprocessor
  EXPECT_NE(planFor(hybridPlans(), plan.words(), k64KiB), nullptr);
}

TEST(FusedPlans, FitTheCardOrAreNotOffered) {
  constexpr std::size_t k99KiB = std::size_t{99} * 1024;
  EXPECT_NE(planFor(fusedPlans(), std::uint64_t{7680} * kK, k99KiB), nullptr);
  EXPECT_EQ(planFor(fusedPlans(), std::uint64_t{36864} * kK, k99KiB), nullptr);
  EXPECT_EQ(planFor(fusedPlans(), std::uint64_t{7776} * kK, SIZE_MAX), nullptr);
}

// The same code at a real length, with more tiles than carry slots.
TEST(FusedPlans, TheOneFor4096KAgreesWithGmpOnTheHost) {
  constexpr std::uint64_t kExponent = 74207281;
  kernels::Plan plan = planFor(fusedPlans(), std::uint64_t{4096} * kK, SIZE_MAX)->plan;
  plan.mailSlots = mailSlotsFor(plan, hostDeviceInfo());
  plan.loadsEarly = true;
  const FusedHints hints = hintsFor(plan, hostDeviceInfo(), {.otherCacheUse = true});
  expectLucasLehmerSteps(*makeFusedEngine(makeHostDevice(), kExponent, plan, hints), kExponent, 2, 12345678);
}

}  // namespace
}  // namespace culehmer::test
