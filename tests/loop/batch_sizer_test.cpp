#include "loop/batch_sizer.h"

#include <gtest/gtest.h>

namespace culehmer {
namespace {

// Returns the longest time that a batch took.
Seconds settle(BatchSizer& sizer, Seconds perIteration) {
  Seconds longest{};
  for (int batch = 0; batch < 12; ++batch) {
    const Seconds took = perIteration * (sizer.size() + 1);
    longest = std::max(longest, took);
    sizer.record(sizer.size(), took);
  }
  return longest;
}

TEST(BatchSizer, ReachesItsTargetSoonAndNeverOvershoots) {
  for (const double microseconds : {10.0, 150.0, 600.0, 20'000.0}) {
    BatchSizer sizer;
    EXPECT_NEAR(settle(sizer, Seconds(microseconds / 1e6)).count(), 0.4, 0.03) << microseconds;
  }
}

TEST(BatchSizer, ShrinksForASlowCardButNotForAShortBatch) {
  BatchSizer sizer;
  settle(sizer, Seconds(1e-4));
  const std::uint64_t size = sizer.size();
  sizer.record(1, Seconds(0.01));
  EXPECT_EQ(sizer.size(), size);
  settle(sizer, Seconds(3));
  EXPECT_EQ(sizer.size(), 1U);
}

}  // namespace
}  // namespace culehmer
