// The loop that PRP tests, their trials and certifications share. It keeps the engine busy, and leaves all
// else to a second thread.
#pragma once

#include <cstdint>
#include <map>

#include "common/background_queue.h"
#include "engine/engine.h"
#include "primality/loop/meter.h"
#include "primality/loop/recovery.h"
#include "primality/loop/user_link.h"
#include "primality/prp/gerbicz_stepper.h"
#include "saves/proof_store.h"
#include "saves/prp_store.h"

namespace culehmer {

// A trial has neither of these, and a certification has no proof.
struct PrpFiles {
  PrpStore* checkpoints = nullptr;
  ProofStore* proof = nullptr;
};

class PrpLoop {
 public:
  PrpLoop(PrpCheckpoint from, std::uint64_t lastIteration, PrpFiles files, EngineSource& engines,
          UserLink& user);

  // Brings `checked` to the last iteration. False if a stop was requested. Throws if a fault persists.
  [[nodiscard]] bool run();

  // The last state to pass the Gerbicz-Li check, with all the errors so far.
  [[nodiscard]] const PrpCheckpoint& checked() const { return checked_; }

  [[nodiscard]] const Meter& meter() const { return meter_; }

 private:
  bool iterateOnOneEngine();
  void runBatch(GerbiczStepper& stepper);
  void handOverTerm(GerbiczStepper& stepper);
  void handOverCheck(GerbiczStepper& stepper);
  void accept(std::future<PrpTerm> verdict, std::uint64_t longerThan, Seconds elapsed);
  void save(const LoopSettings& settings) const;

  PrpCheckpoint checked_;  // with the files, the background thread's unless the queue has been drained
  PrpFiles files_;
  std::uint64_t lastIteration_;
  std::map<std::uint64_t, unsigned> proofPoints_;
  UserLink& user_;
  Recovery recovery_;
  Meter meter_;
  LoopSettings settings_;
  Clock::time_point lastCheck_;

  BackgroundQueue background_{2};  // last, so that its tasks end before what they use goes
};

}  // namespace culehmer
