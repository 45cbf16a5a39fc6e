#include "primality/ll_loop.h"

#include <algorithm>
#include <utility>

#include "primality/ll_confirmation.h"
#include "primality/setback.h"

namespace culehmer {

LlLoop::LlLoop(LlHistory& history, std::uint64_t lastIteration, EngineSource& engines, Supervisor& supervisor)
    : history_(history),
      supervisor_(supervisor),
      exponent_(history.latest().term.exponent),
      lastIteration_(lastIteration),
      recovery_(exponent_, history.latest().lengthIsMinimum ? history.latest().length - 1 : 0,
                history.errors(), engines, supervisor),
      meter_(exponent_, lastIteration, history.latest().elapsed),
      pace_(supervisor.pace()) {}

bool LlLoop::run(const std::function<bool()>& conclude) {
  return recovery_.run([&] { return iterate() && conclude(); },
                       {.iteration = [this] { return history_.latest().term.iteration; },
                        .save = [this] { history_.saveSetback(); }});
}

// Leaves no engine open and the background thread idle, however it ends.
bool LlLoop::iterate() {
  try {
    while (!supervisor_.stopRequested()) {
      if (iterateOnOneEngine()) return true;
    }
    return false;
  } catch (...) {
    stint_.reset();
    background_.drain();  // a failure there came earlier, so it takes this one's place
    throw;
  }
}

// False if it broke off, for a stop or for another length.
bool LlLoop::iterateOnOneEngine() {
  startEngine();
  const unsigned extraLengths = pace_.extraLengths;
  while (stint_->stepper.iteration() < lastIteration_) {
    pace_ = supervisor_.pace();
    if (supervisor_.stopRequested() || pace_.extraLengths != extraLengths) {
      if (stint_->stepper.iteration() != stint_->firstIteration) handOver(false, true);
      break;
    }
    if (runBatch()) passMilestone();
    background_.rethrowFailure();
  }
  background_.drain();
  return std::exchange(stint_, nullptr)->stepper.iteration() == lastIteration_;
}

void LlLoop::startEngine() {
  const LlTerm& from = history_.latest().term;
  stint_ = std::make_unique<Stint>(
      Stint{.stepper = LlStepper(openEngine(), from), .firstIteration = from.iteration});
  meter_.start(stint_->stepper.engine(), from.iteration);
  supervisor_.started(meter_.progress());
}

std::uint64_t LlLoop::nextMilestone() const {
  const std::uint64_t now = stint_->stepper.iteration();
  std::uint64_t next = std::min(lastIteration_, pace_.nextPause(now));
  if (now < lastStretchStart(exponent_)) next = std::min(next, lastStretchStart(exponent_));
  return next;
}

// False if the batch had to be undone.
bool LlLoop::runBatch() {
  const RoundOff roundOff = stint_->stepper.advance(nextMilestone(), pace_.roundOffLimit);
  if (!isWithin(roundOff, pace_.roundOffLimit)) {
    noteRoundOff(roundOff);
    return false;
  }
  meter_.record(stint_->stepper.iteration(), roundOff);
  return true;
}

void LlLoop::noteRoundOff(const RoundOff& roundOff) {
  const std::uint64_t from = stint_->stepper.iteration();
  const bool repeated = from < stint_->retryingUntil;
  background_.drain();
  const std::string what = recovery_.noteRoundOff(
      roundOff.max, repeated ? std::optional(stint_->undoneError) : std::nullopt, from);
  saveSoon_ = true;
  if (repeated) throw Setback(what);
  supervisor_.warn(what + "; trying again");
  stint_->retryingUntil = from + roundOff.products;
  stint_->undoneError = roundOff.max;
}

void LlLoop::passMilestone() {
  const std::uint64_t now = stint_->stepper.iteration();
  const bool report = now % pace_.reportIterations == 0 && now != lastIteration(exponent_);
  const bool saveIsDue = pace_.isSaveDue(now, Clock::now() - lastSave_);
  const bool save = saveIsDue || saveSoon_ || now == lastStretchStart(exponent_);
  if (report || save || now == lastIteration_) handOver(report, save);
}

// Everything that takes time in proportion to the exponent happens in the task.
void LlLoop::handOver(bool report, bool save) {
  // An exact engine passes on the minimum that it was given.
  const std::uint64_t longerThan = recovery_.longerThan();
  const std::uint64_t inUse = meter_.statistics().length;
  const std::uint64_t length = longerThan == 0 ? inUse : std::max(inUse, longerThan + 1);
  Checkpoint state{
      .term = {}, .length = length, .lengthIsMinimum = longerThan != 0, .elapsed = meter_.elapsed()};
  background_.push([this, term = stint_->stepper.read(), state = std::move(state),
                    progress = meter_.progress(), pace = pace_, report, save]() mutable {
    state.term = term.get();
    progress.shift = state.term.shift;
    progress.res64 = res64(state.term);
    history_.add(std::move(state), pace);
    if (save) history_.save(pace);
    if (report) supervisor_.report(progress);
  });
  if (report) meter_.noteReport();
  if (save) {
    saveSoon_ = false;
    lastSave_ = Clock::now();
  }
}

}  // namespace culehmer
