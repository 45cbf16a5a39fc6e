#include "gpu/patient_wait.h"

#include <gtest/gtest.h>

#include <future>

#include "common/errors.h"

namespace culehmer::gpu {
namespace {

using namespace std::chrono_literals;

TEST(PatientWait, ReturnsWithTheCallAndPassesOnWhatItThrows) {
  bool wasCalled = false;
  EXPECT_TRUE(endsWithin(1h, [&] { wasCalled = true; }));
  EXPECT_TRUE(wasCalled);
  EXPECT_THROW(static_cast<void>(endsWithin(1h, [] { throw CardLost("gone"); })), CardLost);
}

TEST(PatientWait, LeavesBehindACallThatHangs) {
  std::promise<void> release;
  EXPECT_FALSE(endsWithin(20ms, [released = release.get_future().share()] { released.wait(); }));
  release.set_value();
}

}  // namespace
}  // namespace culehmer::gpu
