// The states of a Lucas-Lehmer test that are worth going back to, and the checks that decide which those are.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kinds/ll/ll_checkpoint.h"
#include "loop/cpu_task.h"
#include "loop/stepper.h"

namespace culehmer {

// Any value at all that reaches zero in k steps shows that every prime factor of 2^p − 1 is ±1 modulo 2^k.
// No fault comes upon such a value for k = 1000, so repeating that many steps is enough.
constexpr std::uint64_t confirmationStart(std::uint64_t exponent) {
  constexpr std::uint64_t kConfirmingIterations = 1000;
  return lastIteration(exponent) > kConfirmingIterations ? lastIteration(exponent) - kConfirmingIterations
                                                         : 0;
}

// Where a check fails, `latest` moves back to a state that can be trusted, and the call throws.
class LlHistory final : public History {
 public:
  // Resumes from `store` if it can, and else starts with `shift`. With no store this is a trial: nothing is
  // saved, and no Jacobi check run.
  LlHistory(std::uint64_t exponent, std::uint64_t shift, LlStore* store, UserLink& user);

  [[nodiscard]] std::uint64_t lastGoodIteration() const override { return latest_->term.iteration; }
  [[nodiscard]] ErrorCounts& errors() override { return errors_; }
  [[nodiscard]] std::unique_ptr<Stepper> resumeOn(std::unique_ptr<Engine> engine,
                                                  const LoopSettings& settings) override;
  void saveAfterFault() override;

  [[nodiscard]] const LlCheckpoint& latest() const { return *latest_; }

  // The state from which a prime is confirmed; null unless this run has come through it.
  [[nodiscard]] const LlCheckpoint* confirmationState() const { return confirmationState_.get(); }

  // Checks a new state, and makes it the latest. It never saves one too near the end to confirm a prime.
  void add(LlCheckpoint state, const LoopSettings& settings, bool saves);

  // Runs the Jacobi check on the latest state and waits for it.
  void checkLatest();

  // Goes back to the confirmation's state, or else to an earlier checkpoint.
  [[noreturn]] void rejectEnding(const std::string& why);

 private:
  using State = std::shared_ptr<const LlCheckpoint>;

  void loadFallbacks();
  void resumeFromFallback();
  void dropFallback();
  [[nodiscard]] bool areStatesIntact() const;
  void beginCheck(bool (*passes)(const LlTerm&));
  void awaitCheck();

  std::uint64_t exponent_;
  std::uint64_t firstShift_;
  LlStore* store_;
  UserLink& user_;
  ErrorCounts errors_;
  State latest_;
  State confirmationState_;
  std::vector<State> fallbacks_;  // the first is trusted; any after it came from disk, and the last is in use

  // The Jacobi check takes minutes, so it runs on a thread of its own, and on one state at a time.
  State inCheck_;
  std::optional<CpuTask<std::optional<Seconds>>> check_;  // gives the time that it took, unless it fails
  Clock::time_point lastCheckEnded_ = Clock::now();
  Seconds lastCheckTook_{};
};

}  // namespace culehmer
