#include "kinds/ll/ll_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "loop/setback.h"
#include "loop/stopwatch.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

bool isTooNearTheEnd(const LlCheckpoint& state) {
  return state.term.iteration > confirmationStart(state.term.exponent);
}

bool isAtConfirmationStart(const LlCheckpoint& state) {
  return state.term.iteration == confirmationStart(state.term.exponent);
}

}  // namespace

LlHistory::LlHistory(std::uint64_t exponent, std::uint64_t shift, LlStore* store, UserLink& user)
    : exponent_(exponent), firstShift_(shift), store_(store), user_(user) {
  loadFallbacks();
  const State newest = fallbacks_.back();
  errors_ = newest->errors;
  resumeFromFallback();
  if (latest_ != newest) LlHistory::saveAfterFault();
}

void LlHistory::saveAfterFault() {
  // If the fault struck a state in the computer's own memory, only the files are left to go back to.
  if (!areStatesIntact()) {
    check_.reset();
    loadFallbacks();
    resumeFromFallback();
  }
  if (store_ == nullptr) return;
  LlCheckpoint state = confirmationState_ ? *confirmationState_ : *latest_;
  state.errors = errors_;
  store_->overwrite(state);
}

void LlHistory::add(LlCheckpoint state, const LoopSettings& settings, bool saves) {
  if (check_ && check_->isDone()) awaitCheck();
  requireIntact(state.term);
  if (isStuck(state.term)) {
    errors_.becameZero = true;
    throw Setback(fmt::format("the residue was 0, 2, -2 or -1 at iteration {}", state.term.iteration));
  }
  state.errors = errors_;
  latest_ = std::make_shared<const LlCheckpoint>(std::move(state));
  if (store_ == nullptr || isTooNearTheEnd(*latest_)) return;
  const Seconds usualGap = std::max<Seconds>(std::chrono::hours(1), 50 * lastCheckTook_);
  if (isAtConfirmationStart(*latest_)) {
    confirmationState_ = latest_;
  } else if (!check_ && Clock::now() - lastCheckEnded_ >= settings.jacobiTime.value_or(usualGap)) {
    beginCheck(passesJacobiCheckForGood);
  }
  if (!saves) return;
  store_->save(*latest_);
  if (settings.keepAllCheckpoints) store_->saveCopy(*latest_, settings.saveFolder);
}

void LlHistory::checkLatest() {
  awaitCheck();
  beginCheck(passesJacobiCheck);
  awaitCheck();
}

void LlHistory::rejectEnding(const std::string& why) {
  if (confirmationState_) {
    latest_ = confirmationState_;
  } else {
    dropFallback();
    resumeFromFallback();
  }
  throw Setback(why);
}

void LlHistory::loadFallbacks() {
  std::vector<LlCheckpoint> states = store_ != nullptr ? store_->load() : std::vector<LlCheckpoint>();
  states.push_back({.term = sealed(firstTerm(exponent_, firstShift_))});
  fallbacks_.clear();
  for (LlCheckpoint& state : states)
    fallbacks_.push_back(std::make_shared<const LlCheckpoint>(std::move(state)));
  std::ranges::reverse(fallbacks_);
}

void LlHistory::resumeFromFallback() {
  while (fallbacks_.size() > 1 && isStuck(fallbacks_.back()->term)) {
    user_.warn(fmt::format("the checkpoint of iteration {} holds 0, 2, -2 or -1, which no test reaches",
                           fallbacks_.back()->term.iteration));
    errors_.becameZero = true;
    dropFallback();
  }
  latest_ = fallbacks_.back();
  confirmationState_ = isAtConfirmationStart(*latest_) ? latest_ : nullptr;
  if (fallbacks_.size() > 1) beginCheck(passesJacobiCheckForGood);
}

void LlHistory::dropFallback() {
  if (fallbacks_.size() == 1) return;
  store_->saveRejected(*fallbacks_.back());
  fallbacks_.pop_back();
}

bool LlHistory::areStatesIntact() const {
  const auto isSound = [](const State& state) { return !state || isIntact(state->term); };
  return isSound(latest_) && isSound(confirmationState_) && std::ranges::all_of(fallbacks_, isSound);
}

// A check that is still running is abandoned.
void LlHistory::beginCheck(bool (*passes)(const LlTerm&)) {
  inCheck_ = latest_;
  check_.emplace([passes, state = latest_] {
    const Stopwatch stopwatch(Clock::now);
    return passes(state->term) ? std::optional(stopwatch.read()) : std::nullopt;
  });
}

void LlHistory::awaitCheck() {
  if (!check_) return;
  const std::optional<Seconds> took =
      check_->await(user_, "Waiting for the Jacobi check, which takes minutes for a large exponent.");
  check_.reset();
  lastCheckEnded_ = Clock::now();
  lastCheckTook_ = took.value_or(lastCheckTook_);
  const State state = std::exchange(inCheck_, nullptr);
  const LlTerm& term = state->term;
  requireIntact(term);  // or the verdict is on some other number
  if (!took) {
    ++errors_.jacobi;
    if (state == fallbacks_.back()) dropFallback();
    resumeFromFallback();
    throw Setback(fmt::format("the Jacobi check failed at iteration {}", term.iteration));
  }
  if (isTooNearTheEnd(*state)) return;
  user_.say(fmt::format("The Jacobi check passed at iteration {}.", term.iteration));
  fallbacks_ = {state};
  store_->saveChecked(*state);
}

}  // namespace culehmer
