#include "gpu/watchdog.h"

#include <gtest/gtest.h>

#include <future>

#include "common/errors.h"

namespace culehmer::gpu {
namespace {

using namespace std::chrono_literals;

TEST(Watchdog, ReturnsWithTheCallAndPassesOnWhatItThrows) {
  Watchdog watchdog;
  EXPECT_THROW(static_cast<void>(watchdog.endsWithin(1h, [] { throw CardLost("gone"); })), CardLost);
  bool wasCalled = false;
  EXPECT_TRUE(watchdog.endsWithin(1h, [&] { wasCalled = true; }));
  EXPECT_TRUE(wasCalled);
}

TEST(Watchdog, LeavesBehindACallThatHangsAndServesTheNext) {
  Watchdog watchdog;
  std::promise<void> release;
  EXPECT_FALSE(watchdog.endsWithin(20ms, [released = release.get_future().share()] { released.wait(); }));
  EXPECT_TRUE(watchdog.endsWithin(1h, [] {}));
  release.set_value();
}

TEST(Watchdog, StartsNoThreadForALaterWait) {
  Watchdog watchdog;
  int callsOnLastThread = 0;
  const auto count = [&] {
    thread_local int calls = 0;
    callsOnLastThread = ++calls;
  };
  for (int wait = 0; wait < 100; ++wait) ASSERT_TRUE(watchdog.endsWithin(1h, count));
  EXPECT_EQ(callsOnLastThread, 100);
}

TEST(Watchdog, OneWaitHoldsUpNoOther) {
  Watchdog watchdog;
  std::promise<void> inner;
  const std::future<void> innerRan = inner.get_future();
  const auto outer = [&] {
    auto other =
        std::async(std::launch::async, [&] { return watchdog.endsWithin(1h, [&] { inner.set_value(); }); });
    innerRan.wait();
    EXPECT_TRUE(other.get());
  };
  EXPECT_TRUE(watchdog.endsWithin(1h, outer));
}

}  // namespace
}  // namespace culehmer::gpu
