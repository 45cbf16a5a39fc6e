#include "kinds/ll/ll_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "kinds/ll/ll_confirmation.h"
#include "kinds/ll/ll_stepper.h"
#include "loop/setback.h"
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

std::unique_ptr<Stepper> LlHistory::resumeOn(std::unique_ptr<Engine> engine,
                                             const LoopSettings& /*settings*/) {
  return makeLlStepper(std::move(engine), *this);
}

void LlHistory::saveAfterFault() {
  // If the fault struck a state in the computer's own memory, only the files are left to go back to.
  if (!areStatesIntact()) {
    checker_ = {};
    loadFallbacks();
    resumeFromFallback();
  }
  if (store_ == nullptr) return;
  LlCheckpoint state = confirmationState_ ? *confirmationState_ : *latest_;
  state.errors = errors_;
  store_->overwrite(state);
}

void LlHistory::add(LlCheckpoint state, const LoopSettings& settings) {
  if (checker_.hasVerdict()) actOn(checker_.takeVerdict());
  requireIntact(state.term);
  if (isStuck(state.term)) {
    errors_.becameZero = true;
    throw Setback(fmt::format("the residue was 0, 2, -2 or -1 at iteration {}", state.term.iteration));
  }
  state.errors = errors_;
  latest_ = std::make_shared<const LlCheckpoint>(std::move(state));
  if (store_ == nullptr || isTooNearTheEnd(*latest_)) return;
  if (isAtConfirmationStart(*latest_)) {
    confirmationState_ = latest_;
  } else if (checker_.isDue(settings)) {
    checker_.begin(latest_, passesJacobiCheckForGood);
  }
}

void LlHistory::save(const LoopSettings& settings) {
  if (store_ == nullptr || isTooNearTheEnd(*latest_)) return;
  store_->save(*latest_);
  if (settings.keepAllCheckpoints) store_->saveCopy(*latest_, settings.saveFolder);
}

bool LlHistory::checkLatest() {
  if (!awaitCheck()) return false;
  checker_.begin(latest_, passesJacobiCheck);
  return awaitCheck();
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
  if (fallbacks_.size() > 1) checker_.begin(latest_, passesJacobiCheckForGood);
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

bool LlHistory::awaitCheck() {
  if (checker_.isIdle()) return true;
  if (!checker_.await(user_)) return false;
  actOn(checker_.takeVerdict());
  return true;
}

void LlHistory::actOn(const JacobiChecker::Verdict& verdict) {
  const LlTerm& term = verdict.state->term;
  requireIntact(term);  // or the verdict is on some other number
  if (!verdict.passed) {
    ++errors_.jacobi;
    if (verdict.state == fallbacks_.back()) dropFallback();
    resumeFromFallback();
    throw Setback(fmt::format("the Jacobi check failed at iteration {}", term.iteration));
  }
  if (isTooNearTheEnd(*verdict.state)) return;
  user_.say(fmt::format("The Jacobi check passed at iteration {}.", term.iteration));
  fallbacks_ = {verdict.state};
  store_->saveChecked(*verdict.state);
}

}  // namespace culehmer
