#include "run/status/forecast.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace culehmer {
namespace {

using enum TestStatus::State;

constexpr Seconds kUnknown{std::numeric_limits<double>::infinity()};

// An iteration's time goes roughly with the exponent, within this factor of a test that has been timed.
constexpr double kWidestRatio = 4;

// Beyond this a date means nothing, and may not fit the calendar.
constexpr std::chrono::years kFurthest{500};

double ratioOf(const TestStatus& one, const TestStatus& other) {
  return static_cast<double>(one.assignment.exponent) / static_cast<double>(other.assignment.exponent);
}

Seconds speedOf(const TestStatus& test, std::span<const TestStatus* const> timed) {
  if (test.perIteration) return *test.perIteration;
  const auto distance = [&](const TestStatus* other) {
    return std::max(ratioOf(test, *other), ratioOf(*other, test));
  };
  const auto nearest = std::ranges::min_element(timed, {}, distance);
  if (nearest == timed.end() || distance(*nearest) > kWidestRatio) return kUnknown;
  return (*nearest)->perIteration.value_or(kUnknown) * ratioOf(test, **nearest);
}

}  // namespace

void forecast(std::span<TestStatus> queue) {
  std::vector<const TestStatus*> timed;
  std::vector<TestStatus*> running;
  std::vector<TestStatus*> certifications;
  std::vector<TestStatus*> later;
  for (TestStatus& test : queue) {
    if (test.perIteration) timed.push_back(&test);
    if (test.state == kRunning) running.push_back(&test);
    if (test.state == kWaiting || test.state == kStopped)
      (test.assignment.type == WorkType::kCert ? certifications : later).push_back(&test);
  }
  later.insert(later.begin(), certifications.begin(), certifications.end());

  // Returns when the worker that starts it then is free again.
  const auto startAt = [&](Seconds start, TestStatus& test) {
    const std::uint64_t left = test.iterations() - std::min(test.iteration, test.iterations());
    const Seconds end = start + (left == 0 ? Seconds(0) : speedOf(test, timed) * static_cast<double>(left));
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
