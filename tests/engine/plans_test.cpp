#include "engine/fused/plans/plans.h"

#include <gtest/gtest.h>

#include "engine/fused/fused_engine.h"
#include "tests/engine/gmp_oracle.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {
namespace {

constexpr int kK = 1024;

TEST(FusedPlans, RiseBySmallStepsFrom1MTo36M) {
  int last = 0;
  for (const auto& [plan, largestExponent, microseconds] : fusedPlans()) {
    EXPECT_GE(plan.words(), last);
    EXPECT_TRUE(last < 1024 * kK || plan.words() <= 1.08 * last) << last / kK;
    last = plan.words();
  }
  EXPECT_EQ(last, 36 * kK * kK);
}

void expectLaunchable(const kernels::Shape& shape) {
  constexpr int kSharedPerMultiprocessor = 228 * 1024;  // of an H100, which reserves 1 KiB a block
  EXPECT_EQ(shape.threads % 32, 0);
  EXPECT_LE(shape.threads * shape.blocksPerMultiprocessor, 1024);  // the most of any card since Turing
  EXPECT_LE((shape.sharedBytes() + 1024) * shape.blocksPerMultiprocessor, kSharedPerMultiprocessor);
}

TEST(FusedPlans, AllMeetWhatTheKernelsAssume) {
  for (const auto& [plan, largestExponent, microseconds] : fusedPlans()) {
    SCOPED_TRACE(plan.words() / kK);
    expectLaunchable(plan.column);
    expectLaunchable(plan.row);
    EXPECT_EQ(plan.row.lines, 2);
    EXPECT_EQ(plan.rows() % 2, 0);
    EXPECT_EQ(plan.row.middle * plan.row.turn % plan.column.lines, 0);
    EXPECT_LE(plan.column.turn * (2 * plan.column.lines + 1), kernels::kMaxTurnSteps);
    EXPECT_EQ(plan.column.turn % 2, 0);
    EXPECT_EQ(plan.column.middle * plan.column.turn % kernels::Plan::kBand, 0);
    EXPECT_GE(plan.mailSlots, 2);
  }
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
  const kernels::Plan& plan = planFor(fusedPlans(), std::uint64_t{4096} * kK, SIZE_MAX)->plan;
  const FusedHints hints = hintsFor(plan, hostDeviceInfo(), CacheUse::kStream, true);
  expectLucasLehmerSteps(*makeFusedEngine(makeHostDevice(), kExponent, plan, hints), kExponent, 2, 12345678);
}

}  // namespace
}  // namespace culehmer::test
