// The loop of every test, trial and certification: advance, verify, accept. It keeps the engine busy, and
// leaves all else to a second thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "common/background_queue.h"
#include "engine/engine.h"
#include "loop/meter.h"
#include "loop/recovery.h"
#include "loop/stepper.h"
#include "loop/user_link.h"

namespace culehmer {

struct LoopPlan {
  std::string_view kind;  // for messages
  std::uint64_t exponent = 0;
  std::uint64_t lastIteration = 0;
  Workload workload;
  LengthFloor floor;  // this and the time are as earlier runs left them
  Seconds elapsed{};
  unsigned stage = 0;  // these two are as in Progress
  std::uint64_t iterationsAfter = 0;
};

template <class Result>
struct Finished {
  Result result;
  Seconds elapsed{};  // earlier runs included
};

// The first iterations of a test, run without touching any file.
struct FinishedTrial {
  std::uint64_t res64 = 0;
  LoopStatistics statistics;
  ErrorCounts errors;
};

class TestLoop {
 public:
  TestLoop(LoopPlan plan, History& history, EngineSource& engines, UserLink& user);

  // Brings the history to the last iteration and calls `conclude`; both again after a fault, which
  // `conclude` may find too. False if a stop was requested, which it may also answer. Throws as Recovery
  // does.
  [[nodiscard]] bool run(const std::function<bool()>& conclude);

  // The same for a trial, which `res64` concludes.
  [[nodiscard]] std::optional<FinishedTrial> runTrial(const std::function<std::uint64_t()>& res64);

  // Adds to the findings of a run how it went.
  template <class Result>
  [[nodiscard]] Finished<Result> finished(Result result) const {
    result.length = meter_.statistics().length;
    result.errors = history_.errors();
    return {.result = std::move(result), .elapsed = meter_.elapsed()};
  }

  [[nodiscard]] const Meter& meter() const { return meter_; }

  // An engine like the one in use.
  [[nodiscard]] std::unique_ptr<Engine> openEngine() { return recovery_.openEngine(settings_); }

 private:
  bool iterateToTheEnd();
  void iterateOnOneEngine();
  std::unique_ptr<Stepper> startStepper();
  [[nodiscard]] Progress progressNow() const;
  void runBatch(Stepper& stepper);
  void handOver(Stepper& stepper, bool report, bool interim, bool save);

  LoopPlan plan_;
  History& history_;  // the background thread's, unless the queue has been drained
  UserLink& user_;
  Recovery recovery_;
  Meter meter_;
  LoopSettings settings_;
  std::uint64_t savedIteration_ = 0;
  Clock::time_point lastSave_;

  BackgroundQueue background_{2};  // last, so that its tasks end before what they use goes
};

}  // namespace culehmer
