#include "run/status/test_status.h"

#include <gmock/gmock.h>

namespace culehmer::test {
namespace {

using enum TestStatus::State;
using ::testing::ElementsAre;

constexpr double kNoDate = -1;

// A PRP test has as many iterations as its exponent, which keeps the sums easy.
TestStatus untimed(std::uint64_t exponent, TestStatus::State state = kWaiting) {
  return {.assignment = {.exponent = exponent}, .state = state, .iterations = exponent};
}

TestStatus timed(std::uint64_t exponent, TestStatus::State state, std::uint64_t iteration, double seconds) {
  TestStatus test = untimed(exponent, state);
  test.iteration = iteration;
  test.perIteration = Seconds(seconds);
  return test;
}

std::vector<double> finishes(std::vector<TestStatus> queue) {
  forecast(queue);
  std::vector<double> seconds(queue.size());
  std::ranges::transform(queue, seconds.begin(), [](const TestStatus& test) {
    return test.untilFinish.value_or(Seconds(kNoDate)).count();
  });
  return seconds;
}

TEST(Forecast, LinesFollowOneAnotherAtASpeedThatGoesWithTheExponent) {
  EXPECT_THAT(finishes({timed(100, kStopped, 40, 1), untimed(100, kRefused), untimed(200)}),
              ElementsAre(60, kNoDate, 60 + 200 * 2));
}

TEST(Forecast, EachLineGoesToTheWorkerThatIsFreeFirst) {
  EXPECT_THAT(
      finishes({timed(100, kRunning, 10, 1), timed(100, kRunning, 80, 1), untimed(100), untimed(100)}),
      ElementsAre(90, 20, 120, 190));
}

TEST(Forecast, ACertificationOvertakesAllButWhatIsRunning) {
  const TestStatus certification{.assignment = {.exponent = 100},
                                 .iterations = 5};  // the survey puts it first
  EXPECT_THAT(finishes({certification, timed(100, kRunning, 90, 1), untimed(100)}), ElementsAre(15, 10, 115));
}

TEST(Forecast, GivesNoDateWithoutASpeedNorToTheLinesBehind) {
  EXPECT_THAT(finishes({untimed(100)}), ElementsAre(kNoDate));
  EXPECT_THAT(finishes({timed(100, kStopped, 0, 1), untimed(1000), untimed(100)}),
              ElementsAre(100, kNoDate, kNoDate));
  EXPECT_THAT(finishes({timed(100, kStopped, 0, 1e300)}), ElementsAre(kNoDate));
}

}  // namespace
}  // namespace culehmer::test
