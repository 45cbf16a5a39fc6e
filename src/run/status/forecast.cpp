// When the tests of one queue will finish, if they go on as now.
#include <algorithm>
#include <limits>
#include <map>
#include <vector>

#include "run/status/test_status.h"

namespace culehmer {
namespace {

using enum TestStatus::State;

constexpr Seconds kUnknown{std::numeric_limits<double>::infinity()};

// An iteration's time goes roughly with the exponent, within this factor of a test that has been timed.
constexpr double kWidestRatio = 4;

// Beyond this a date means nothing, and may not fit the calendar.
constexpr std::chrono::years kFurthest{500};

Seconds speedOf(const TestStatus& test, const std::map<std::uint64_t, Seconds>& speeds) {
  if (test.perIteration) return *test.perIteration;
  if (speeds.empty()) return kUnknown;
  const auto ratioTo = [&](auto timed) {
    return static_cast<double>(test.assignment.exponent) / static_cast<double>(timed->first);
  };
  const auto distance = [&](auto timed) { return std::max(ratioTo(timed), 1 / ratioTo(timed)); };
  auto nearest = speeds.lower_bound(test.assignment.exponent);
  if (nearest == speeds.end() ||
      (nearest != speeds.begin() && distance(std::prev(nearest)) < distance(nearest)))
    --nearest;
  return distance(nearest) > kWidestRatio ? kUnknown : nearest->second * ratioTo(nearest);
}

}  // namespace

void forecast(std::span<TestStatus> queue) {
  std::map<std::uint64_t, Seconds> speeds;  // by exponent
  std::vector<TestStatus*> running;
  std::vector<TestStatus*> later;
  for (TestStatus& test : queue) {
    if (test.perIteration) speeds.emplace(test.assignment.exponent, *test.perIteration);
    if (test.state == kRunning) running.push_back(&test);
    if (test.state == kWaiting || test.state == kStopped) later.push_back(&test);
  }

  // Returns when the worker that starts it then is free again.
  const auto startAt = [&](Seconds start, TestStatus& test) {
    const std::uint64_t left =
        test.iterations - std::min(test.iteration, test.iterations) + test.iterationsAfter;
    const Seconds end = start + (left == 0 ? Seconds(0) : speedOf(test, speeds) * static_cast<double>(left));
    if (end < kFurthest) test.untilFinish = end;
    return end;
  };
  std::vector<Seconds> workersFree(std::max<std::size_t>(running.size(), 1));
  for (std::size_t i = 0; i < running.size(); ++i) workersFree[i] = startAt(Seconds(0), *running[i]);
  for (TestStatus* const test : later) {
    Seconds& firstFree = *std::ranges::min_element(workersFree);
    firstFree = startAt(firstFree, *test);
  }
}

}  // namespace culehmer
