#include "loop/recovery.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/errors.h"
#include "common/text.h"
#include "loop/setback.h"

namespace culehmer {
namespace {

// How often a test may go back to one state before the fault counts as lasting.
constexpr int kMostRetries = 4;

}  // namespace

Recovery::Recovery(std::uint64_t exponent, LengthFloor floor, Workload workload, ErrorCounts& errors,
                   EngineSource& engines, UserLink& user)
    : exponent_(exponent),
      floor_(std::move(floor)),
      workload_(workload),
      errors_(errors),
      engines_(engines),
      user_(user) {}

bool Recovery::run(const std::function<bool()>& attempt, const LastGoodState& lastGood) {
  for (;;) {
    try {
      const bool isDone = attempt();
      if (planChangedAt_ && (isDone || lastGood.iteration() > planChangedAt_)) engines_.rememberPassedOver();
      return isDone;
    } catch (const TooMuchRoundOff& roundOff) {
      afterRoundOff(roundOff.error, lastGood);
    } catch (const WrongSquaring& wrong) {
      afterWrongSquaring(wrong.fault, lastGood);
    } catch (const ChecksumFailure& failure) {
      ++errors_.checksum;
      goBack(failure.what(), lastGood);
    } catch (const Setback& setback) {
      goBack(setback.what(), lastGood);
    } catch (const Interrupted&) {
      return false;
    } catch (const CardStalled& stall) {
      user_.sleep(user_.loopSettings().busyCardPause * goBack(stall.what(), lastGood));
    } catch (const CardBusy& busy) {
      awaitCard(busy.what(), lastGood);
    } catch (const PlanRefused& refusal) {
      if (lastOpened_) lastGood.save();
      user_.warn(std::string(split(refusal.what(), '\n').front()));  // NVRTC's whole log may follow
      if (!changePlan(lastGood)) throw;
    } catch (const DeviceError&) {
      if (lastOpened_) lastGood.save();
      throw;
    }
  }
}

std::unique_ptr<Engine> Recovery::openEngine(const LoopSettings& settings) {
  std::unique_ptr<Engine> engine = openAboveFloor();
  for (unsigned i = 0; i < settings.extraLengths && engine->length() != 0; ++i) {
    const std::uint64_t length = std::exchange(engine, nullptr)->length();
    try {
      engine = openLongerThan(length);
    } catch (const InputError& error) {
      user_.warn(error.what());
      engine = openLongerThan(length - 1);
      break;
    }
  }
  lastOpened_ = {.engine = std::string(engine->name()), .length = engine->length(), .floor = floor_};
  return engine;
}

std::unique_ptr<Engine> Recovery::openAboveFloor() {
  try {
    return engines_.open(exponent_, floor_, workload_);
  } catch (const InputError& error) {
    if (!lastOpened_) throw;
    // The same request was granted before, so the trouble may pass.
    if (floor_ == lastOpened_->floor) throw CardStalled(error.what());
    throw std::runtime_error(fmt::format("M{} needs a longer length, but {}", exponent_, error.what()));
  }
}

std::unique_ptr<Engine> Recovery::openLongerThan(std::uint64_t length) {
  return engines_.open(exponent_, {std::max(length, floor_.ofAll), floor_.ofEngine}, workload_);
}

// Once, it is the hardware's slip. Twice from one state, the length is taken to be too short.
void Recovery::afterRoundOff(double error, const LastGoodState& lastGood) {
  const auto [earlier, isFirst] = roundOffAfter_.try_emplace(lastGood.iteration(), error);
  if (!isFirst && error == earlier->second) {
    ++errors_.repeated;  // sound hardware errs the same way twice
  } else {
    ++(std::isfinite(error) ? errors_.roundOff : errors_.notANumber);
  }
  const std::string cause = fmt::format("round-off of {:.4f} after iteration {} is over the limit of {:.2f}",
                                        error, earlier->first, user_.loopSettings().roundOffLimit);
  if (isFirst) {
    goBack(cause, lastGood);
  } else {
    lengthen(cause + " again", lastGood);
  }
}

// Only the very same failure points to the length. A card that fails at random would fail at any.
void Recovery::afterWrongSquaring(std::uint64_t fault, const LastGoodState& lastGood) {
  const std::string cause = fmt::format("a checksum failed after iteration {}", lastGood.iteration());
  if (std::exchange(checksumFaultAfter_[lastGood.iteration()], fault) == fault) {
    ++errors_.repeated;
    lengthen(cause + " in the same way again", lastGood);
  } else {
    ++errors_.checksum;
    goBack(cause, lastGood);
  }
}

// The first failure at each length has counted as a retry, so this cannot go on for ever.
void Recovery::lengthen(const std::string& cause, const LastGoodState& lastGood) {
  const Opened opened = lastOpened_.value_or(Opened());
  floor_.raise(opened.engine, opened.length);
  roundOffAfter_.clear();
  checksumFaultAfter_.clear();
  lastGood.save();
  user_.fault(
      fmt::format("{}, so the test moves to a length above {}K on the {} engine; going back to iteration {}",
                  cause, opened.length / 1024, opened.engine, lastGood.iteration()));
}

// Returns how often the test has now gone back to this state.
int Recovery::goBack(const std::string& cause, const LastGoodState& lastGood) {
  if (lastOpened_) lastGood.save();
  const std::uint64_t iteration = lastGood.iteration();
  const int returns = ++returnsTo_[iteration];
  if (returns > kMostRetries && !changePlan(lastGood)) {
    throw std::runtime_error(fmt::format("M{}: {}; giving up after {} tries from iteration {}", exponent_,
                                         cause, returns, iteration));
  }
  user_.fault(fmt::format("{}; going back to iteration {}", cause, iteration));
  return returns;
}

void Recovery::awaitCard(const std::string& cause, const LastGoodState& lastGood) {
  if (std::exchange(waitedAt_, lastGood.iteration()) != lastGood.iteration()) {
    if (lastOpened_) lastGood.save();
    user_.warn(fmt::format("{}; waiting until the card is free, to go on from iteration {}", cause,
                           lastGood.iteration()));
  }
  user_.sleep(user_.loopSettings().busyCardPause);
}

// The new plan starts with a clean record.
bool Recovery::changePlan(const LastGoodState& lastGood) {
  if (!engines_.passOverLast()) return false;
  planChangedAt_ = lastGood.iteration();
  returnsTo_.clear();
  roundOffAfter_.clear();
  checksumFaultAfter_.clear();
  return true;
}

}  // namespace culehmer
