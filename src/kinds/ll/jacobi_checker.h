// Runs the Jacobi check, which takes minutes, on a thread of its own and on one state at a time.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "kinds/ll/ll_checkpoint.h"
#include "loop/user_link.h"

namespace culehmer {

class JacobiChecker {
 public:
  using State = std::shared_ptr<const LlCheckpoint>;

  struct Verdict {
    State state;
    bool passed = false;
  };

  // A check that is still running is abandoned.
  void begin(State state, bool (*passes)(const LlTerm&));

  [[nodiscard]] bool isIdle() const { return !time_.valid(); }
  [[nodiscard]] bool isDue(const LoopSettings& settings) const;
  [[nodiscard]] bool hasVerdict() const;

  // Waits for the verdict. False if a stop was requested first.
  [[nodiscard]] bool await(UserLink& user) const;

  // Leaves the checker idle.
  [[nodiscard]] Verdict takeVerdict();

 private:
  State state_;
  std::future<std::optional<Seconds>> time_;  // that it took to pass; nothing if it failed
  Clock::time_point lastEnded_ = Clock::now();
  Seconds lastTook_{};
};

}  // namespace culehmer
