#include "engine/fused/plans/plans.h"

#include <gtest/gtest.h>

#include <set>

#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/arithmetic/hybrid/hybrid.cuh"
#include "engine/fused/fused_engine.h"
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
  EXPECT_EQ(expectSmallStepsFrom1M(hybridPlans(), 1.17), 32 * kK * kK);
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
      const kernels::Plan plan{{4, 4, 1, 4, 2, 32, 1}, {5, 4, 1, inner, 2, 32, 1}, arithmetic};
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
  const std::pair<int, std::uint64_t> cases[] = {{48, 90'000'000}, {64, 160'000'000}, {99, 600'000'000}};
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
  const kernels::Plan& plan = planFor(hybridPlans(), std::uint64_t{4096} * kK, k64KiB)->plan;
  EXPECT_EQ(k64KiB / plan.sharedBytes(plan.column), 3U);  // blocks on a multiprocessor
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
  const FusedHints hints = hintsFor(plan, hostDeviceInfo(), CacheUse::kStream, true);
  expectLucasLehmerSteps(*makeFusedEngine(makeHostDevice(), kExponent, plan, hints), kExponent, 2, 12345678);
}

}  // namespace
}  // namespace culehmer::test
