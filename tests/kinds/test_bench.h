// All that a Lucas-Lehmer test needs around it, with faults to order and a user who takes notes.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "kinds/ll/lucas_lehmer.h"
#include "support/faulty_engines.h"
#include "support/folder.h"
#include "support/stops.h"

namespace culehmer::test {

inline constexpr std::uint64_t kPrime = 2203;
inline constexpr std::uint64_t kComposite = 2207;

class NoteTaker final : public UserLink {
 public:
  bool stopRequested() override { return stop; }
  LoopSettings loopSettings() override { return wanted; }
  void started(const Progress& progress) override { starts.push_back(progress.iteration); }
  void report(const Progress& progress) override { reports.push_back(progress); }
  void warn(const std::string& line) override { say(line); }

  void say(const std::string& line) override {
    const std::scoped_lock lock(mutex_);
    heard += line + '\n';
    if (onLine) onLine(line);
  }

  LoopSettings wanted{.reportIterations = 100, .checkpointIterations = 250, .busyCardPause = Seconds(0)};
  std::atomic<bool> stop = false;
  std::function<void(const std::string&)> onLine;
  std::vector<std::uint64_t> starts;
  std::vector<Progress> reports;
  std::string heard;

 private:
  std::mutex mutex_;
};

// One start of the program. A second one on the same folder is a restart.
struct TestBench {
  TestBench(const Folder& folder, std::uint64_t testedExponent)
      : exponent(testedExponent), store(llSaves({folder.path(), exponent}), user.warner()) {}

  // A result with an exponent of 0 if the test was stopped.
  LlResult run(std::uint64_t shift = 17) {
    return unlessStopped([&] { return runLlTest({exponent, shift}, store, engines, user); })
        .value_or(LlResult());
  }

  void stopAt(std::uint64_t squarings) {
    engines.faults.push_back({squarings, [this](FaultSite& /*site*/) { user.stop = true; }});
  }

  std::uint64_t exponent;
  NoteTaker user;
  FaultyEngines engines;
  LlStore store;
};

}  // namespace culehmer::test
