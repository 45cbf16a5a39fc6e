#include "run/queue/worker_pool.h"

#include <gtest/gtest.h>

#include <future>

#include "common/errors.h"

namespace culehmer {
namespace {

using namespace std::chrono_literals;

void awaitStop(const std::stop_source& stop) {
  while (!stop.stop_requested()) std::this_thread::sleep_for(1ms);
}

TEST(WorkerPool, RunsItsTasksAtOnceAndNamesThePlaceThatIsFreed) {
  const std::stop_source stop;
  std::promise<void> firstRuns;
  const std::future<void> firstRan = firstRuns.get_future();
  WorkerPool pool(2, stop);
  pool.start(0, [&] {
    firstRuns.set_value();
    awaitStop(stop);
  });
  pool.start(1, [&] { firstRan.wait(); });
  EXPECT_EQ(pool.freePlace(), std::nullopt);
  EXPECT_EQ(pool.awaitAny(1h), 1U);
  EXPECT_EQ(pool.freePlace(), 1U);
  EXPECT_EQ(pool.awaitAny(1ms), std::nullopt);
  EXPECT_FALSE(pool.isIdle() || stop.stop_requested());
}

TEST(WorkerPool, AFailureStopsTheOthersAndIsThrownOnceTheyHaveSaved) {
  const std::stop_source stop;
  bool saved = false;
  WorkerPool pool(2, stop);
  pool.start(0, [&] {
    awaitStop(stop);
    saved = true;
  });
  pool.start(1, [] { throw CardLost("gone"); });
  EXPECT_THROW(pool.awaitAll(), CardLost);
  EXPECT_TRUE(saved && pool.isIdle());
}

}  // namespace
}  // namespace culehmer
