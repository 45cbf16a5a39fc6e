#include "loop/test_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace culehmer {

TestLoop::TestLoop(LoopPlan plan, History& history, EngineSource& engines, UserLink& user)
    : plan_(std::move(plan)),
      history_(history),
      user_(user),
      recovery_(plan_.work.exponent, plan_.floor, plan_.workload,
                {history.errors(), [this] { return history_.lastGoodIteration(); },
                 [this] { history_.saveAfterFault(); }},
                engines, user),
      meter_(plan_.work),
      settings_(user.loopSettings()) {}

HowItRan TestLoop::run(const std::function<void()>& conclude) {
  recovery_.run([&] {
    iterateToTheEnd();
    conclude();
  });
  return {.length = meter_.statistics().length, .errors = history_.errors(), .elapsed = meter_.elapsed()};
}

// It leaves the second thread idle and no engine open, however it ends.
void TestLoop::iterateToTheEnd() try {
  do {
    user_.heedStop();
    iterateOnOneEngine();
  } while (history_.lastGoodIteration() != plan_.work.lastIteration);
} catch (...) {
  background_.drain();  // a failure there came earlier, so it takes this one's place
  throw;
}

// It breaks off for a stop, or when the user asks for another length.
void TestLoop::iterateOnOneEngine() {
  const std::unique_ptr<Stepper> stepper = startStepper();
  const unsigned extraLengths = settings_.extraLengths;
  while (stepper->iteration() < plan_.work.lastIteration) {
    settings_ = user_.loopSettings();
    if (user_.stopRequested() || settings_.extraLengths != extraLengths) {
      if (stepper->iteration() != savedIteration_ && stepper->canSave())
        handOver(*stepper, false, false, true);
      if (stepper->iteration() == savedIteration_) break;
    }
    runBatch(*stepper);
    background_.rethrowFailure();
  }
  background_.drain();
}

std::unique_ptr<Stepper> TestLoop::startStepper() {
  std::unique_ptr<Engine> opened = openEngine();
  const Engine& engine = *opened;
  std::unique_ptr<Stepper> stepper = history_.resumeOn(std::move(opened), settings_);
  savedIteration_ = stepper->iteration();
  lastSave_ = Clock::now();
  meter_.start(engine, stepper->iteration());
  Progress progress = meter_.progress();
  progress.errors = history_.errors();
  user_.started(progress);
  return stepper;
}

void TestLoop::runBatch(Stepper& stepper) {
  const std::uint64_t until = std::min(plan_.work.lastIteration, settings_.nextPause(stepper.iteration()));
  const RoundOff roundOff = stepper.advance(until, settings_);
  const std::uint64_t now = stepper.iteration();
  meter_.record(now, roundOff);
  user_.advanced(meter_.progress());

  const bool report = now % settings_.reportIterations == 0;
  const bool interim = now % settings_.interimIterations == 0;
  const bool save = stepper.canSave() && (now == plan_.work.lastIteration || stepper.wantsSave(settings_) ||
                                          settings_.isSaveDue(now, Clock::now() - lastSave_));
  if (report || interim || save || stepper.wantsHandOver()) handOver(stepper, report, interim, save);
}

void TestLoop::handOver(Stepper& stepper, bool report, bool interim, bool save) {
  auto accepted = stepper.handOver({.sample = report || interim,
                                    .save = save,
                                    .settings = settings_,
                                    .length = meter_.statistics().length,
                                    .floor = recovery_.floor(),
                                    .elapsed = meter_.elapsed()});
  background_.push(
      [this, accepted = std::move(accepted), progress = meter_.progress(), report, interim]() mutable {
        const std::optional<Sample> sample = accepted.get();
        if (!sample) return;
        progress.res64 = sample->res64;
        progress.shift = sample->shift;
        progress.errors = history_.errors();
        if (report) user_.report(progress);
        if (interim) {
          user_.say(fmt::format("Interim {} residue of M{} at iteration {}: 0x{:016x}", plan_.kind,
                                progress.exponent, progress.iteration, sample->res64));
        }
      });
  if (report) meter_.noteReport();
  if (save) {
    savedIteration_ = stepper.iteration();
    lastSave_ = Clock::now();
  }
}

}  // namespace culehmer
