#include "run/queue/crew.h"

#include <gtest/gtest.h>

#include <future>

#include "common/errors.h"

namespace culehmer {
namespace {

using namespace std::chrono_literals;

void awaitStop(const std::stop_source& stop) {
  while (!stop.stop_requested()) std::this_thread::sleep_for(1ms);
}

TEST(Crew, RunsItsTasksAtOnceAndNamesThePlaceThatIsFreed) {
  const std::stop_source stop;
  std::promise<void> firstRuns;
  const std::future<void> firstRan = firstRuns.get_future();
  Crew crew(2, stop);
  crew.start(0, [&] {
    firstRuns.set_value();
    awaitStop(stop);
  });
  crew.start(1, [&] { firstRan.wait(); });
  EXPECT_EQ(crew.freePlace(), std::nullopt);
  EXPECT_EQ(crew.awaitAny(1h), 1U);
  EXPECT_EQ(crew.freePlace(), 1U);
  EXPECT_EQ(crew.awaitAny(1ms), std::nullopt);
  EXPECT_FALSE(crew.isIdle() || stop.stop_requested());
}

TEST(Crew, AFailureStopsTheOthersAndIsThrownOnceTheyHaveSaved) {
  const std::stop_source stop;
  bool saved = false;
  Crew crew(2, stop);
  crew.start(0, [&] {
    awaitStop(stop);
    saved = true;
  });
  crew.start(1, [] { throw CardLost("gone"); });
  EXPECT_THROW(crew.awaitAll(), CardLost);
  EXPECT_TRUE(saved && crew.isIdle());
}

}  // namespace
}  // namespace culehmer
