// The loop that tests and trials share. It keeps the engine busy, and leaves all else to a second thread.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/background_queue.h"
#include "engine/engine.h"
#include "primality/ll_history.h"
#include "primality/ll_stepper.h"
#include "primality/supervisor.h"

namespace culehmer {

// How the engine did, over the batches that were kept.
struct LoopStatistics {
  std::string engine;
  std::uint64_t length = 0;
  RoundOff roundOff;
  Seconds perIteration{};  // once the engine had warmed up, and with everything that lies between batches
};

class LlLoop {
 public:
  LlLoop(LlHistory& history, std::uint64_t lastIteration, EngineSource& engines, Supervisor& supervisor);

  // Brings the history to the last iteration and calls `conclude`, again after each Setback or DeviceError.
  // False if a stop was requested, which `conclude` may answer too. Throws if a fault persists.
  [[nodiscard]] bool run(const std::function<bool()>& conclude);

  [[nodiscard]] const LoopStatistics& statistics() const { return statistics_; }
  [[nodiscard]] Seconds elapsed() const { return elapsedBefore_ + (Clock::now() - began_); }

  // An engine like the one in use.
  [[nodiscard]] std::unique_ptr<Engine> openEngine();

 private:
  bool iterate();
  bool iterateOnOneEngine();
  void startEngine();
  [[nodiscard]] std::uint64_t nextMilestone() const;
  bool runBatch();
  void noteRoundOff(const RoundOff& roundOff);
  void timeBatch();
  void passMilestone();
  void handOver(bool report, bool save);
  [[nodiscard]] Progress progress() const;
  int recover(const std::string& cause);

  LlHistory& history_;  // the background thread's, unless the queue has been drained
  EngineSource& engines_;
  Supervisor& supervisor_;
  std::uint64_t exponent_;
  std::uint64_t lastIteration_;
  Seconds elapsedBefore_;
  Clock::time_point began_ = Clock::now();
  std::uint64_t longerThan_ = 0;  // lengths up to this gave too much round-off
  std::map<std::uint64_t, int> returnsTo_;
  Pace pace_;
  LoopStatistics statistics_;

  // What begins anew with each engine.
  struct Stint {
    LlStepper stepper;
    std::uint64_t firstIteration = 0;
    std::uint64_t retryingUntil = 0;  // the end of the last batch that was undone
    double undoneError = 0;           // and its round-off
    RoundOff unreported{};
    Clock::time_point lastReport = Clock::now();
    std::uint64_t warmIteration = 0;
    Clock::time_point warmTime = Clock::now();
  };
  std::unique_ptr<Stint> stint_;
  Clock::time_point lastSave_ = Clock::now();
  bool saveSoon_ = false;

  BackgroundQueue background_{2};  // last, so that its tasks end before what they use goes
};

}  // namespace culehmer
