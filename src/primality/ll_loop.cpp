#include "primality/ll_loop.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/errors.h"
#include "primality/ll_confirmation.h"
#include "primality/setback.h"

namespace culehmer {
namespace {

// How often a test may go back to one state before the fault counts as lasting.
constexpr int kMostRetries = 4;

std::uint64_t nextMultiple(std::uint64_t after, std::uint64_t step) { return (after / step + 1) * step; }

}  // namespace

LlLoop::LlLoop(LlHistory& history, std::uint64_t lastIteration, EngineSource& engines, Supervisor& supervisor)
    : history_(history),
      engines_(engines),
      supervisor_(supervisor),
      exponent_(history.latest().term.exponent),
      lastIteration_(lastIteration),
      elapsedBefore_(history.latest().elapsed),
      longerThan_(history.latest().lengthIsMinimum ? history.latest().length - 1 : 0),
      pace_(supervisor.pace()) {}

bool LlLoop::run(const std::function<bool()>& conclude) {
  for (;;) {
    try {
      return iterate() && conclude();
    } catch (const Setback& setback) {
      recover(setback.what());
    } catch (const DeviceError& error) {
      if (statistics_.engine.empty()) throw;  // it never worked
      supervisor_.sleep(pace_.deviceRecoveryTime * recover(error.what()));
    }
  }
}

std::unique_ptr<Engine> LlLoop::openEngine() {
  std::unique_ptr<Engine> engine;
  try {
    engine = engines_.open(exponent_, longerThan_);
  } catch (const InputError& error) {
    // The input was good enough before, so this is the card's doing.
    if (statistics_.engine.empty()) throw;
    throw DeviceError(error.what());
  }
  for (unsigned i = 0; i < pace_.extraLengths && engine->length() != 0; ++i) {
    const std::uint64_t length = std::exchange(engine, nullptr)->length();
    try {
      engine = engines_.open(exponent_, length);
    } catch (const InputError& error) {
      supervisor_.warn(error.what());
      return engines_.open(exponent_, length - 1);
    }
  }
  return engine;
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
  stint_ = std::make_unique<Stint>(Stint{.stepper = LlStepper(openEngine(), from),
                                         .firstIteration = from.iteration,
                                         .warmIteration = from.iteration});
  statistics_.engine = stint_->stepper.engine().name();
  statistics_.length = stint_->stepper.engine().length();
  supervisor_.started(progress());
}

std::uint64_t LlLoop::nextMilestone() const {
  const std::uint64_t now = stint_->stepper.iteration();
  std::uint64_t next = std::min(lastIteration_, nextMultiple(now, pace_.reportIterations));
  if (pace_.checkpointIterations) next = std::min(next, nextMultiple(now, *pace_.checkpointIterations));
  if (pace_.polite) next = std::min(next, now + pace_.politeIterations);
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
  stint_->unreported += roundOff;
  statistics_.roundOff += roundOff;
  timeBatch();
  return true;
}

// Round-off that comes once is the hardware's slip. If the same work gives it again, the length is too short.
void LlLoop::noteRoundOff(const RoundOff& roundOff) {
  const std::uint64_t from = stint_->stepper.iteration();
  const bool repeated = from < stint_->retryingUntil;
  background_.drain();
  ErrorCounts& errors = history_.errors();
  ++(std::isfinite(roundOff.max) ? errors.roundOff : errors.notANumber);
  const std::string what = fmt::format("round-off of {:.4f} after iteration {} is over the limit of {:.2f}",
                                       roundOff.max, from, pace_.roundOffLimit);
  saveSoon_ = true;
  if (repeated) {
    if (roundOff.max == stint_->undoneError) ++errors.repeated;  // sound hardware errs the same way twice
    longerThan_ = std::max(longerThan_, statistics_.length);
    throw Setback(fmt::format("{} again, so the test moves to a length above {}K", what, longerThan_ / 1024));
  }
  supervisor_.warn(what + "; trying again");
  stint_->retryingUntil = from + roundOff.products;
  stint_->undoneError = roundOff.max;
}

void LlLoop::timeBatch() {
  Stint& stint = *stint_;
  const std::uint64_t now = stint.stepper.iteration();
  statistics_.perIteration = Seconds(Clock::now() - stint.warmTime) / (now - stint.warmIteration);
  // A very short run keeps at least half of its iterations for the timing.
  const std::uint64_t done = now - stint.firstIteration;
  if (done <= BatchSizer::kWarmUpIterations && done <= lastIteration_ - now) {
    stint.warmIteration = now;
    stint.warmTime = Clock::now();
  }
}

void LlLoop::passMilestone() {
  const std::uint64_t now = stint_->stepper.iteration();
  const bool report = now % pace_.reportIterations == 0 && now != lastIteration(exponent_);
  const bool saveIsDue = pace_.checkpointIterations ? now % *pace_.checkpointIterations == 0
                                                    : Clock::now() - lastSave_ >= pace_.checkpointTime;
  const bool save = saveIsDue || saveSoon_ || now == lastStretchStart(exponent_);
  if (report || save || now == lastIteration_) handOver(report, save);
}

// Everything that takes time in proportion to the exponent happens in the task.
void LlLoop::handOver(bool report, bool save) {
  // An exact engine passes on the minimum that it was given.
  const std::uint64_t length =
      longerThan_ == 0 ? statistics_.length : std::max(statistics_.length, longerThan_ + 1);
  Checkpoint state{.term = {}, .length = length, .lengthIsMinimum = longerThan_ != 0, .elapsed = elapsed()};
  background_.push([this, term = stint_->stepper.read(), state = std::move(state), progress = progress(),
                    pace = pace_, report, save]() mutable {
    state.term = term.get();
    progress.shift = state.term.shift;
    progress.res64 = res64(state.term);
    history_.add(std::move(state), pace);
    if (save) history_.save(pace);
    if (report) supervisor_.report(progress);
  });
  if (report) {
    stint_->unreported = {};
    stint_->lastReport = Clock::now();
  }
  if (save) {
    saveSoon_ = false;
    lastSave_ = Clock::now();
  }
}

Progress LlLoop::progress() const {
  return {.exponent = exponent_,
          .iteration = stint_->stepper.iteration(),
          .lastIteration = lastIteration_,
          .engine = statistics_.engine,
          .length = statistics_.length,
          .roundOff = stint_->unreported,
          .interval = Clock::now() - stint_->lastReport};
}

// Returns how often the test has now gone back to this state.
int LlLoop::recover(const std::string& cause) {
  history_.saveSetback();
  const std::uint64_t iteration = history_.latest().term.iteration;
  const int returns = ++returnsTo_[iteration];
  if (returns > kMostRetries) {
    throw std::runtime_error(fmt::format("M{}: {}; giving up after {} tries from iteration {}", exponent_,
                                         cause, returns, iteration));
  }
  supervisor_.warn(fmt::format("{}; going back to iteration {}", cause, iteration));
  return returns;
}

}  // namespace culehmer
