#include "primality/ll/ll_loop.h"

#include <algorithm>
#include <utility>

#include "primality/ll/ll_confirmation.h"
#include "primality/loop/setback.h"
#include "primality/loop/workloads.h"

namespace culehmer {

LlLoop::LlLoop(LlHistory& history, std::uint64_t lastIteration, EngineSource& engines, UserLink& user)
    : history_(history),
      user_(user),
      exponent_(history.latest().term.exponent),
      lastIteration_(lastIteration),
      recovery_(exponent_, history.latest().lengthIsMinimum ? history.latest().length - 1 : 0,
                llWorkload(user.loopSettings().checksums), history.errors(), engines, user),
      meter_(exponent_, lastIteration, history.latest().elapsed),
      settings_(user.loopSettings()) {}

bool LlLoop::run(const std::function<bool()>& conclude) {
  const auto stint = [this] { return iterateOnOneEngine(); };
  return recovery_.run([&] { return recovery_.runStints(stint, background_) && conclude(); },
                       {.iteration = [this] { return history_.latest().term.iteration; },
                        .save = [this] { history_.saveSetback(); }});
}

// False if it broke off, for a stop or for another length.
bool LlLoop::iterateOnOneEngine() {
  Stint stint = startEngine();
  const unsigned extraLengths = settings_.extraLengths;
  while (stint.stepper.iteration() < lastIteration_) {
    settings_ = user_.loopSettings();
    if (user_.stopRequested() || settings_.extraLengths != extraLengths) {
      if (stint.stepper.iteration() != stint.firstIteration) handOver(stint.stepper, false, true);
      break;
    }
    if (runBatch(stint)) passMilestone(stint.stepper);
    background_.rethrowFailure();
  }
  background_.drain();
  return stint.stepper.iteration() == lastIteration_;
}

LlLoop::Stint LlLoop::startEngine() {
  const LlTerm& from = history_.latest().term;
  Stint stint{.stepper = LlStepper(openEngine(), from), .firstIteration = from.iteration};
  meter_.start(stint.stepper.engine(), from.iteration);
  user_.started(meter_.progress());
  return stint;
}

std::uint64_t LlLoop::nextMilestone(std::uint64_t now) const {
  std::uint64_t next = std::min(lastIteration_, settings_.nextPause(now));
  if (now < lastStretchStart(exponent_)) next = std::min(next, lastStretchStart(exponent_));
  return next;
}

// False if the batch had to be undone.
bool LlLoop::runBatch(Stint& stint) {
  const RoundOff roundOff =
      stint.stepper.advance(nextMilestone(stint.stepper.iteration()), settings_.roundOffLimit);
  if (!isWithin(roundOff, settings_.roundOffLimit)) {
    noteRoundOff(stint, roundOff);
    return false;
  }
  meter_.record(stint.stepper.iteration(), roundOff);
  return true;
}

void LlLoop::noteRoundOff(Stint& stint, const RoundOff& roundOff) {
  const std::uint64_t from = stint.stepper.iteration();
  const bool repeated = from < stint.retryingUntil;
  background_.drain();
  const std::string what =
      recovery_.noteRoundOff(roundOff.max, repeated ? std::optional(stint.undoneError) : std::nullopt, from);
  saveSoon_ = true;
  if (repeated) throw Setback(what);
  user_.warn(what + "; trying again");
  stint.retryingUntil = from + roundOff.products;
  stint.undoneError = roundOff.max;
}

void LlLoop::passMilestone(LlStepper& stepper) {
  const std::uint64_t now = stepper.iteration();
  const bool report = now % settings_.reportIterations == 0 && now != lastIteration(exponent_);
  const bool saveIsDue = settings_.isSaveDue(now, Clock::now() - lastSave_);
  const bool save = saveIsDue || saveSoon_ || now == lastStretchStart(exponent_);
  if (report || save || now == lastIteration_) handOver(stepper, report, save);
}

// Everything that takes time in proportion to the exponent happens in the task.
void LlLoop::handOver(LlStepper& stepper, bool report, bool save) {
  // An exact engine passes on the minimum that it was given.
  const std::uint64_t longerThan = recovery_.longerThan();
  const std::uint64_t inUse = meter_.statistics().length;
  const std::uint64_t length = longerThan == 0 ? inUse : std::max(inUse, longerThan + 1);
  Checkpoint state{
      .term = {}, .length = length, .lengthIsMinimum = longerThan != 0, .elapsed = meter_.elapsed()};
  background_.push([this, term = stepper.read(), state = std::move(state), progress = meter_.progress(),
                    settings = settings_, report, save]() mutable {
    state.term = term.get();
    progress.shift = state.term.shift;
    progress.res64 = res64(state.term);
    history_.add(std::move(state), settings);
    if (save) history_.save(settings);
    if (report) user_.report(progress);
  });
  if (report) meter_.noteReport();
  if (save) {
    saveSoon_ = false;
    lastSave_ = Clock::now();
  }
}

}  // namespace culehmer
