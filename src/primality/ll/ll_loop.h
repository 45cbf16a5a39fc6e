// The loop that Lucas-Lehmer tests and trials share. It keeps the engine busy, and leaves all else to a
// second thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "common/background_queue.h"
#include "engine/engine.h"
#include "primality/ll/ll_history.h"
#include "primality/ll/ll_stepper.h"
#include "primality/loop/meter.h"
#include "primality/loop/recovery.h"
#include "primality/loop/user_link.h"

namespace culehmer {

class LlLoop {
 public:
  LlLoop(LlHistory& history, std::uint64_t lastIteration, EngineSource& engines, UserLink& user);

  // Brings the history to the last iteration and calls `conclude`, again after each Setback or DeviceError.
  // False if a stop was requested, which `conclude` may answer too. Throws if a fault persists.
  [[nodiscard]] bool run(const std::function<bool()>& conclude);

  [[nodiscard]] const Meter& meter() const { return meter_; }

  // An engine like the one in use.
  [[nodiscard]] std::unique_ptr<Engine> openEngine() { return recovery_.openEngine(settings_); }

 private:
  // What begins anew with each engine.
  struct Stint {
    LlStepper stepper;
    std::uint64_t firstIteration = 0;
    std::uint64_t retryingUntil = 0;  // the end of the last batch that was undone
    double undoneError = 0;           // and its round-off
  };

  bool iterateOnOneEngine();
  Stint startEngine();
  [[nodiscard]] std::uint64_t nextMilestone(std::uint64_t now) const;
  bool runBatch(Stint& stint);
  void noteRoundOff(Stint& stint, const RoundOff& roundOff);
  void passMilestone(LlStepper& stepper);
  void handOver(LlStepper& stepper, bool report, bool save);

  LlHistory& history_;  // the background thread's, unless the queue has been drained
  UserLink& user_;
  std::uint64_t exponent_;
  std::uint64_t lastIteration_;
  Recovery recovery_;
  Meter meter_;
  LoopSettings settings_;
  Clock::time_point lastSave_ = Clock::now();
  bool saveSoon_ = false;

  BackgroundQueue background_{2};  // last, so that its tasks end before what they use goes
};

}  // namespace culehmer
