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
#include "math/outcomes.h"

namespace culehmer {

struct LoopPlan {
  std::string_view kind;  // for messages
  Workload workload;
  LengthFloor floor;  // these two are as earlier runs left them
  Progress work;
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
  // `conclude` may find too. Throws as Recovery does.
  HowItRan run(const std::function<void()>& conclude);

  [[nodiscard]] const LoopStatistics& statistics() const { return meter_.statistics(); }

  // An engine like the one in use.
  [[nodiscard]] std::unique_ptr<Engine> openEngine() { return recovery_.openEngine(settings_); }

 private:
  void iterateToTheEnd();
  void iterateOnOneEngine();
  std::unique_ptr<Stepper> startStepper();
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
