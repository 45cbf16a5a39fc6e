// The states of a Lucas-Lehmer test that are worth going back to, and the checks that decide which those are.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "primality/loop/user_link.h"
#include "saves/checkpoint_store.h"

namespace culehmer {

// Where a check fails, `latest` moves back to a state that can be trusted, and the call throws Setback.
// One thread at a time may use a history.
class LlHistory {
 public:
  // Resumes from `store` if it can. With no store this is a trial: nothing is saved, and no Jacobi check run.
  LlHistory(LlTerm first, CheckpointStore* store, UserLink& user);

  [[nodiscard]] const Checkpoint& latest() const { return *latest_; }

  // Null unless this run has come through the start of the last stretch.
  [[nodiscard]] const Checkpoint* beforeLastStretch() const { return beforeLastStretch_.get(); }

  [[nodiscard]] ErrorCounts& errors() { return errors_; }

  // Checks a new state, and makes it the latest.
  void add(Checkpoint state, const LoopSettings& settings);

  // Saves the latest state; but never one within the last stretch, which could not confirm a prime.
  void save(const LoopSettings& settings);

  // Puts on disk what a setback has changed: the state to go on from, and the error counts.
  void saveSetback();

  // Runs the Jacobi check on the latest state and waits for it. False if a stop was requested first.
  [[nodiscard]] bool checkLatest();

  // Goes back to the start of the last stretch, or else to an earlier checkpoint.
  [[noreturn]] void rejectLastStretch(const std::string& why);

 private:
  using State = std::shared_ptr<const Checkpoint>;

  struct JacobiCheck {
    State state;
    std::future<std::optional<Seconds>> time;  // that it took to pass; nothing if it failed
  };

  void resumeFromFallback();
  void dropFallback();
  void beginCheck(bool (*passes)(const LlTerm&));
  [[nodiscard]] bool awaitCheck();
  void collectCheck();
  [[nodiscard]] bool isCheckDue(const LoopSettings& settings) const;

  CheckpointStore* store_;
  UserLink& user_;
  ErrorCounts errors_;
  State latest_;
  State beforeLastStretch_;
  std::vector<State> fallbacks_;  // the first is trusted; any after it came from disk, and the last is in use
  JacobiCheck check_;
  Clock::time_point lastCheckEnded_ = Clock::now();
  Seconds lastCheckTook_{};
};

}  // namespace culehmer
