#include "loop/meter.h"

#include <gtest/gtest.h>

#include <atomic>

#include "engine/gmp/gmp_engine.h"

namespace culehmer {
namespace {

TEST(Meter, LeavesOutTheTimeForWhichTheProgramWasSuspended) {
  std::atomic<int> milliseconds = 0;
  Meter meter({.exponent = 1277, .lastIteration = 1275, .elapsed = Seconds(100)},
              [&] { return Clock::time_point(std::chrono::milliseconds(milliseconds)); });
  meter.start(*makeGmpEngine(1277), 0);
  for (std::uint64_t iteration = 100; iteration <= 1000; iteration += 100) {
    milliseconds += iteration == 500 ? 3'600'000 : 200;
    meter.record(iteration, {.products = 100});
  }
  EXPECT_NEAR(meter.progress().interval.count(), 2, 0.2);
  EXPECT_NEAR(meter.elapsed().count(), 102, 0.2);
  EXPECT_NEAR(meter.statistics().perIteration.count(), 0.002, 0.0002);
}

}  // namespace
}  // namespace culehmer
