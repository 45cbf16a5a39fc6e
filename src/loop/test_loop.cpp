#include "loop/test_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace culehmer {

TestLoop::TestLoop(LoopPlan plan, History& history, EngineSource& engines, UserLink& user)
    : plan_(std::move(plan)),
      history_(history),
      user_(user),
      recovery_(plan_.exponent, plan_.floor, plan_.workload, history.errors(), engines, user),
      meter_(plan_.exponent, plan_.lastIteration, plan_.elapsed),
      settings_(user.loopSettings()) {}

bool TestLoop::run(const std::function<bool()>& conclude) {
  return recovery_.run([&] { return iterateToTheEnd() && conclude(); },
                       {.iteration = [this] { return history_.lastGoodIteration(); },
                        .save = [this] { history_.saveAfterFault(); }});
}

std::optional<FinishedTrial> TestLoop::runTrial(const std::function<std::uint64_t()>& res64) {
  std::uint64_t found = 0;
  const auto conclude = [&] {
    found = res64();
    return true;
  };
  if (!run(conclude)) return std::nullopt;
  return FinishedTrial{.res64 = found, .statistics = meter_.statistics(), .errors = history_.errors()};
}

// False if a stop was requested first. It leaves the second thread idle and no engine open, however it ends.
bool TestLoop::iterateToTheEnd() {
  try {
    while (!user_.stopRequested()) {
      iterateOnOneEngine();
      if (history_.lastGoodIteration() == plan_.lastIteration) return true;
    }
    return false;
  } catch (...) {
    background_.drain();  // a failure there came earlier, so it takes this one's place
    throw;
  }
}

// It breaks off for a stop, or when the user asks for another length.
void TestLoop::iterateOnOneEngine() {
  const std::unique_ptr<Stepper> stepper = startStepper();
  const unsigned extraLengths = settings_.extraLengths;
  while (stepper->iteration() < plan_.lastIteration) {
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
  Progress progress = progressNow();
  progress.errors = history_.errors();
  user_.started(progress);
  return stepper;
}

Progress TestLoop::progressNow() const {
  Progress progress = meter_.progress();
  progress.stage = plan_.stage;
  progress.iterationsAfter = plan_.iterationsAfter;
  return progress;
}

void TestLoop::runBatch(Stepper& stepper) {
  const std::uint64_t until = std::min(plan_.lastIteration, settings_.nextPause(stepper.iteration()));
  const RoundOff roundOff = stepper.advance(until, settings_);
  const std::uint64_t now = stepper.iteration();
  meter_.record(now, roundOff);
  user_.advanced(progressNow());

  const bool report = now % settings_.reportIterations == 0;
  const bool interim = now % settings_.interimIterations == 0;
  const bool save = stepper.canSave() && (now == plan_.lastIteration || stepper.wantsSave(settings_) ||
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
      [this, accepted = std::move(accepted), progress = progressNow(), report, interim]() mutable {
        const std::optional<Sample> sample = accepted.get();
        if (!sample) return;
        progress.res64 = sample->res64;
        progress.shift = sample->shift;
        progress.errors = history_.errors();
        if (report) user_.report(progress);
        if (interim) {
          user_.say(fmt::format("Interim {} residue of M{} at iteration {}: 0x{:016x}", plan_.kind,
                                plan_.exponent, progress.iteration, sample->res64));
        }
      });
  if (report) meter_.noteReport();
  if (save) {
    savedIteration_ = stepper.iteration();
    lastSave_ = Clock::now();
  }
}

}  // namespace culehmer
