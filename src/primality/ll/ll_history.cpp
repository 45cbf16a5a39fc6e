#include "primality/ll/ll_history.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "primality/ll/ll_confirmation.h"
#include "primality/loop/setback.h"

namespace culehmer {
namespace {

bool isInLastStretch(const Checkpoint& state) {
  return state.term.iteration > lastStretchStart(state.term.exponent);
}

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

LlHistory::LlHistory(LlTerm first, CheckpointStore* store, UserLink& user) : store_(store), user_(user) {
  if (store_ != nullptr) {
    for (Checkpoint& saved : store_->load()) {
      if (fallbacks_.empty()) errors_ = saved.errors;
      fallbacks_.push_back(std::make_shared<const Checkpoint>(std::move(saved)));
    }
  }
  fallbacks_.push_back(std::make_shared<const Checkpoint>(Checkpoint{.term = std::move(first)}));
  std::ranges::reverse(fallbacks_);
  const State newest = fallbacks_.back();
  resumeFromFallback();
  if (latest_ != newest) saveSetback();
}

void LlHistory::add(Checkpoint state, const LoopSettings& settings) {
  if (check_.time.valid() && check_.time.wait_for(Seconds(0)) == std::future_status::ready) collectCheck();
  if (isStuck(state.term)) {
    errors_.becameZero = true;
    throw Setback(fmt::format("the residue was 0, 2, -2 or -1 at iteration {}", state.term.iteration));
  }
  state.errors = errors_;
  latest_ = std::make_shared<const Checkpoint>(std::move(state));
  if (store_ == nullptr || isInLastStretch(*latest_)) return;
  if (latest_->term.iteration == lastStretchStart(latest_->term.exponent)) {
    beforeLastStretch_ = latest_;
  } else if (isCheckDue(settings)) {
    beginCheck(passesJacobiCheckForGood);
  }
}

void LlHistory::save(const LoopSettings& settings) {
  if (store_ == nullptr || isInLastStretch(*latest_)) return;
  store_->save(*latest_);
  if (settings.keepAllCheckpoints) store_->saveCopy(*latest_, settings.saveFolder);
}

void LlHistory::saveSetback() {
  if (store_ == nullptr) return;
  Checkpoint state = beforeLastStretch_ ? *beforeLastStretch_ : *latest_;
  state.errors = errors_;
  store_->overwrite(state);
}

bool LlHistory::checkLatest() {
  if (!awaitCheck()) return false;
  beginCheck(passesJacobiCheck);
  return awaitCheck();
}

void LlHistory::rejectLastStretch(const std::string& why) {
  if (beforeLastStretch_) {
    latest_ = beforeLastStretch_;
  } else {
    dropFallback();
    resumeFromFallback();
  }
  throw Setback(why);
}

void LlHistory::resumeFromFallback() {
  while (fallbacks_.size() > 1 && isStuck(fallbacks_.back()->term)) {
    user_.warn(fmt::format("the checkpoint of iteration {} holds 0, 2, -2 or -1, which no test reaches",
                           fallbacks_.back()->term.iteration));
    errors_.becameZero = true;
    dropFallback();
  }
  latest_ = fallbacks_.back();
  const bool atLastStretch = latest_->term.iteration == lastStretchStart(latest_->term.exponent);
  beforeLastStretch_ = atLastStretch ? latest_ : nullptr;
  if (fallbacks_.size() > 1) beginCheck(passesJacobiCheckForGood);
}

void LlHistory::dropFallback() {
  if (fallbacks_.size() == 1) return;
  store_->saveRejected(*fallbacks_.back());
  fallbacks_.pop_back();
}

void LlHistory::beginCheck(bool (*passes)(const LlTerm&)) {
  std::packaged_task<std::optional<Seconds>()> task([passes, state = latest_] {
    const auto began = Clock::now();
    return passes(state->term) ? std::optional<Seconds>(Clock::now() - began) : std::nullopt;
  });
  check_ = {.state = latest_, .time = task.get_future()};
  // GMP cannot be interrupted and a stop cannot wait minutes for it, so the thread owns all that it uses.
  runDetached(std::move(task));
}

bool LlHistory::awaitCheck() {
  if (!check_.time.valid()) return true;
  for (int ticks = 1; check_.time.wait_for(Seconds(0.02)) != std::future_status::ready; ++ticks) {
    if (user_.stopRequested()) return false;
    if (ticks == 100) {
      user_.say("Waiting for the Jacobi check, which takes minutes for a large exponent.");
    }
  }
  collectCheck();
  return true;
}

void LlHistory::collectCheck() {
  JacobiCheck check = std::exchange(check_, {});
  lastCheckEnded_ = Clock::now();
  const std::optional<Seconds> took = check.time.get();
  if (!took) {
    ++errors_.jacobi;
    if (check.state == fallbacks_.back()) dropFallback();
    resumeFromFallback();
    throw Setback(fmt::format("the Jacobi check failed at iteration {}", check.state->term.iteration));
  }
  lastCheckTook_ = *took;
  if (isInLastStretch(*check.state)) return;
  user_.say(fmt::format("The Jacobi check passed at iteration {}.", check.state->term.iteration));
  fallbacks_ = {check.state};
  store_->saveChecked(*check.state);
}

bool LlHistory::isCheckDue(const LoopSettings& settings) const {
  const Seconds usual = std::max<Seconds>(std::chrono::hours(1), 50 * lastCheckTook_);
  return !check_.time.valid() && Clock::now() - lastCheckEnded_ >= settings.jacobiTime.value_or(usual);
}

}  // namespace culehmer
