#include "primality/loop/recovery.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/errors.h"
#include "primality/loop/setback.h"

namespace culehmer {
namespace {

// How often a test may go back to one state before the fault counts as lasting.
constexpr int kMostRetries = 4;

}  // namespace

Recovery::Recovery(std::uint64_t exponent, std::uint64_t longerThan, Workload workload, ErrorCounts& errors,
                   EngineSource& engines, UserLink& user)
    : exponent_(exponent),
      longerThan_(longerThan),
      workload_(workload),
      errors_(errors),
      engines_(engines),
      user_(user) {}

bool Recovery::run(const std::function<bool()>& attempt, const Retreat& retreat) {
  for (;;) {
    try {
      return attempt();
    } catch (const TooMuchRoundOff& roundOff) {
      goBack(noteRoundOff(roundOff.error, retreat.iteration()), retreat);
    } catch (const Setback& setback) {
      goBack(setback.what(), retreat);
    } catch (const DeviceError& error) {
      if (!length_) throw;  // it never worked
      user_.sleep(user_.loopSettings().deviceRecoveryTime * goBack(error.what(), retreat));
    }
  }
}

bool Recovery::runStints(const std::function<bool()>& stint, BackgroundQueue& background) {
  try {
    while (!user_.stopRequested()) {
      if (stint()) return true;
    }
    return false;
  } catch (...) {
    background.drain();  // a failure there came earlier, so it takes this one's place
    throw;
  }
}

std::unique_ptr<Engine> Recovery::openEngine(const LoopSettings& settings) {
  std::unique_ptr<Engine> engine;
  try {
    engine = engines_.open(exponent_, {longerThan_}, workload_);
  } catch (const InputError& error) {
    // The input was good enough before, so this is the card's doing.
    if (!length_) throw;
    throw CardBusy(error.what());
  }
  for (unsigned i = 0; i < settings.extraLengths && engine->length() != 0; ++i) {
    const std::uint64_t length = std::exchange(engine, nullptr)->length();
    try {
      engine = engines_.open(exponent_, {length}, workload_);
    } catch (const InputError& error) {
      user_.warn(error.what());
      engine = engines_.open(exponent_, {length - 1}, workload_);
      break;
    }
  }
  length_ = engine->length();
  return engine;
}

std::string Recovery::noteRoundOff(double error, std::optional<double> before, std::uint64_t from) {
  ++(std::isfinite(error) ? errors_.roundOff : errors_.notANumber);
  std::string what = fmt::format("round-off of {:.4f} after iteration {} is over the limit of {:.2f}", error,
                                 from, user_.loopSettings().roundOffLimit);
  if (!before) return what;
  if (error == *before) ++errors_.repeated;  // sound hardware errs the same way twice
  longerThan_ = std::max(longerThan_, length_.value_or(0));
  roundOffAfter_.clear();
  return fmt::format("{} again, so the test moves to a length above {}K", what, longerThan_ / 1024);
}

std::string Recovery::noteRoundOff(double error, std::uint64_t from) {
  const auto [earlier, isFirst] = roundOffAfter_.try_emplace(from, error);
  return noteRoundOff(error, isFirst ? std::nullopt : std::optional(earlier->second), from);
}

// Returns how often the test has now gone back to this state.
int Recovery::goBack(const std::string& cause, const Retreat& retreat) {
  retreat.save();
  const std::uint64_t iteration = retreat.iteration();
  const int returns = ++returnsTo_[iteration];
  if (returns > kMostRetries) {
    throw std::runtime_error(fmt::format("M{}: {}; giving up after {} tries from iteration {}", exponent_,
                                         cause, returns, iteration));
  }
  user_.warn(fmt::format("{}; going back to iteration {}", cause, iteration));
  return returns;
}

}  // namespace culehmer
