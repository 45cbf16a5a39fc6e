#include "primality/prp/prp_loop.h"

#include <algorithm>
#include <utility>

#include "math/proof_layout.h"
#include "primality/loop/setback.h"
#include "primality/loop/workloads.h"

namespace culehmer {

PrpLoop::PrpLoop(PrpCheckpoint from, std::uint64_t lastIteration, PrpFiles files, EngineSource& engines,
                 UserLink& user)
    : checked_(std::move(from)),
      files_(files),
      lastIteration_(lastIteration),
      proofPoints_(proofPoints(checked_.term.exponent, checked_.proofPower)),
      user_(user),
      recovery_(checked_.term.exponent, checked_.longerThan, prpWorkload(checked_.proofPower),
                checked_.errors, engines, user),
      meter_(checked_.term.exponent, lastIteration, checked_.elapsed),
      settings_(user.loopSettings()) {}

bool PrpLoop::run() {
  const auto saveErrors = [this] {
    if (files_.checkpoints != nullptr) files_.checkpoints->overwrite(checked_);
  };
  const auto stint = [this] { return iterateOnOneEngine(); };
  return recovery_.run([&] { return recovery_.runStints(stint, background_); },
                       {.iteration = [this] { return checked_.term.iteration; }, .save = saveErrors});
}

// False if it broke off, for a stop or for another length.
bool PrpLoop::iterateOnOneEngine() {
  GerbiczStepper stepper(recovery_.openEngine(settings_), checked_.term, settings_);
  meter_.start(stepper.engine(), stepper.iteration());
  user_.started(meter_.progress());
  lastCheck_ = Clock::now();
  const unsigned extraLengths = settings_.extraLengths;
  while (stepper.iteration() < lastIteration_) {
    settings_ = user_.loopSettings();
    const bool isBreakingOff = user_.stopRequested() || settings_.extraLengths != extraLengths;
    if (isBreakingOff && stepper.canCheck()) handOverCheck(stepper);
    if (isBreakingOff && stepper.isChecked()) break;
    runBatch(stepper);
    background_.rethrowFailure();
  }
  background_.drain();
  return stepper.iteration() == lastIteration_;
}

void PrpLoop::runBatch(GerbiczStepper& stepper) {
  const auto point = proofPoints_.upper_bound(stepper.iteration());
  const std::uint64_t until = std::min(settings_.nextPause(stepper.iteration()),
                                       point == proofPoints_.end() ? lastIteration_ : point->first);
  const std::uint64_t checkBy = std::min(settings_.nextSave(stepper.iteration()), lastIteration_);
  const RoundOff roundOff = stepper.advance(until, checkBy, settings_);
  meter_.record(stepper.iteration(), roundOff);
  handOverTerm(stepper);
  const bool saveIsDue = settings_.isSaveDue(stepper.iteration(), Clock::now() - lastCheck_);
  if (stepper.canCheck() && (saveIsDue || stepper.wantsCheck(settings_))) handOverCheck(stepper);
}

// A term for the proof is saved unchecked. If it is wrong, the test comes this way again and replaces it.
void PrpLoop::handOverTerm(GerbiczStepper& stepper) {
  const std::uint64_t now = stepper.iteration();
  if (proofPoints_.contains(now)) {
    background_.push([this, value = stepper.read(), exponent = meter_.progress().exponent, now]() mutable {
      files_.proof->save({.exponent = exponent, .iteration = now, .value = value.get()});
    });
  }
  if (now % settings_.reportIterations != 0) return;
  background_.push([this, res64 = stepper.readLow64(), progress = meter_.progress()]() mutable {
    progress.res64 = res64.get();
    user_.report(progress);
  });
  meter_.noteReport();
}

void PrpLoop::handOverCheck(GerbiczStepper& stepper) {
  background_.push([this, verdict = stepper.check(settings_), longerThan = recovery_.longerThan(),
                    elapsed = meter_.elapsed(), settings = settings_]() mutable {
    accept(std::move(verdict), longerThan, elapsed);
    save(settings);
  });
  lastCheck_ = Clock::now();
}

void PrpLoop::accept(std::future<PrpTerm> verdict, std::uint64_t longerThan, Seconds elapsed) {
  try {
    checked_.term = verdict.get();
  } catch (const Setback&) {
    ++checked_.errors.gerbicz;
    throw;
  }
  checked_.longerThan = longerThan;
  checked_.elapsed = elapsed;
  if (files_.proof != nullptr) checked_.proofPower = files_.proof->power();
}

void PrpLoop::save(const LoopSettings& settings) const {
  if (files_.checkpoints == nullptr) return;
  files_.checkpoints->save(checked_);
  if (settings.keepAllCheckpoints) files_.checkpoints->saveCopy(checked_, settings.saveFolder);
}

}  // namespace culehmer
