#include "run/status/health.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <vector>

namespace culehmer {
namespace {

using State = TestStatus::State;
using Troubles = std::vector<std::string>;

bool needsWorker(const TestStatus& test) {
  return test.state != State::kRunning && test.state != State::kRefused;
}

void addStalledTests(Troubles& troubles, const FolderStatus& status, std::time_t now) {
  for (const TestStatus& test : status.tests) {
    if (!test.running || test.running->lastProgress == 0) continue;
    const std::chrono::seconds silence(now - test.running->lastProgress);
    if (silence <= kLongestSilence) continue;
    troubles.push_back(fmt::format("M{} on {} has made no progress for {}", test.assignment.exponent,
                                   test.running->host, clockTime(silence)));
  }
}

// Each numbered work file has a worker of its own.
void addUnattendedQueues(Troubles& troubles, const FolderStatus& status) {
  std::set<std::filesystem::path> seen;
  for (const TestStatus& test : status.tests) {
    if (test.state == State::kRunning) seen.insert(test.queue);
  }
  for (const TestStatus& test : status.tests) {
    if (needsWorker(test) && seen.insert(test.queue).second)
      troubles.push_back(fmt::format("{} has work waiting and no worker", test.queue.string()));
  }
}

}  // namespace

Health healthOf(const FolderStatus& status, std::time_t now) {
  Troubles troubles = status.warnings;
  for (const std::filesystem::path& mark : status.givenUp)
    troubles.push_back(fmt::format("a card was given up ({})", mark.string()));
  addStalledTests(troubles, status, now);
  if (!status.isPaused) addUnattendedQueues(troubles, status);
  if (!troubles.empty())
    return {.isWell = false, .words = fmt::format("trouble: {}", fmt::join(troubles, "; "))};
  return {.words = fmt::format("ok: {}{} running, {} waiting", status.isPaused ? "paused, " : "",
                               std::ranges::count(status.tests, State::kRunning, &TestStatus::state),
                               std::ranges::count_if(status.tests, needsWorker))};
}

}  // namespace culehmer
