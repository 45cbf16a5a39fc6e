#include "kinds/ll/jacobi_checker.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "loop/stopwatch.h"

namespace culehmer {
namespace {

// The thread may not end before it is detached. MinGW's winpthreads would free its record while it is still
// exiting, and the exit would then wipe the thread-local data of whichever thread got that record next.
template <class Task>
void runDetached(Task task) {
  std::promise<void> detached;
  std::thread([task = std::move(task), mayEnd = detached.get_future()]() mutable {
    task();
    mayEnd.wait();
  }).detach();
  detached.set_value();
}

}  // namespace

void JacobiChecker::begin(State state, bool (*passes)(const LlTerm&)) {
  std::packaged_task<std::optional<Seconds>()> task([passes, state] {
    const Stopwatch stopwatch(Clock::now);
    return passes(state->term) ? std::optional(stopwatch.read()) : std::nullopt;
  });
  state_ = std::move(state);
  time_ = task.get_future();
  // GMP cannot be interrupted and a stop cannot wait minutes for it, so the thread owns all that it uses.
  runDetached(std::move(task));
}

bool JacobiChecker::isDue(const LoopSettings& settings) const {
  const Seconds usual = std::max<Seconds>(std::chrono::hours(1), 50 * lastTook_);
  return isIdle() && Clock::now() - lastEnded_ >= settings.jacobiTime.value_or(usual);
}

bool JacobiChecker::hasVerdict() const {
  return !isIdle() && time_.wait_for(Seconds(0)) == std::future_status::ready;
}

bool JacobiChecker::await(UserLink& user) const {
  for (int ticks = 1; time_.wait_for(Seconds(0.02)) != std::future_status::ready; ++ticks) {
    if (user.stopRequested()) return false;
    if (ticks == 100) user.say("Waiting for the Jacobi check, which takes minutes for a large exponent.");
  }
  return true;
}

JacobiChecker::Verdict JacobiChecker::takeVerdict() {
  const std::optional<Seconds> took = time_.get();
  lastEnded_ = Clock::now();
  lastTook_ = took.value_or(lastTook_);
  return {.state = std::exchange(state_, nullptr), .passed = took.has_value()};
}

}  // namespace culehmer
