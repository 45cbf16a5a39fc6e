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

Recovery::Recovery(std::uint64_t exponent, LengthFloor floor, Workload workload, LastGoodState lastGood,
                   EngineSource& engines, UserLink& user)
    : exponent_(exponent),
      floor_(std::move(floor)),
      workload_(workload),
      lastGood_(std::move(lastGood)),
      engines_(engines),
      user_(user) {}

void Recovery::run(const std::function<void()>& attempt) {
  for (;;) {
    try {
      attempt();
      judgeNewPlan(true);
      return;
    } catch (const TooMuchRoundOff& roundOff) {
      afterRoundOff(roundOff.error);
    } catch (const WrongSquaring& wrong) {
      afterWrongSquaring(wrong.fault);
    } catch (const ChecksumFailure& failure) {
      ++lastGood_.errors.checksum;
      goBack(failure.what());
    } catch (const Setback& setback) {
      goBack(setback.what());
    } catch (const Interrupted&) {
      judgeNewPlan(false);
      throw;
    } catch (const CardStalled& stall) {
      user_.sleep(user_.loopSettings().busyCardPause * goBack(stall.what()));
    } catch (const CardBusy& busy) {
      awaitCard(busy.what());
    } catch (const PlanRefused& refusal) {
      save();
      user_.warn(std::string(split(refusal.what(), '\n').front()));  // NVRTC's whole log may follow
      if (!changePlan()) throw;
    } catch (const DeviceError&) {
      save();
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
void Recovery::afterRoundOff(double error) {
  const auto [earlier, isFirst] = roundOffAfter_.try_emplace(lastGood_.iteration(), error);
  if (!isFirst && error == earlier->second) {
    ++lastGood_.errors.repeated;  // sound hardware errs the same way twice
  } else {
    ++(std::isfinite(error) ? lastGood_.errors.roundOff : lastGood_.errors.notANumber);
  }
  const std::string cause = fmt::format("round-off of {:.4f} after iteration {} is over the limit of {:.2f}",
                                        error, earlier->first, user_.loopSettings().roundOffLimit);
  if (isFirst) {
    goBack(cause);
  } else {
    lengthen(cause + " again");
  }
}

// Only the very same failure points to the length. A card that fails at random would fail at any.
void Recovery::afterWrongSquaring(std::uint64_t fault) {
  const std::string cause = fmt::format("a checksum failed after iteration {}", lastGood_.iteration());
  if (std::exchange(checksumFaultAfter_[lastGood_.iteration()], fault) == fault) {
    ++lastGood_.errors.repeated;
    lengthen(cause + " in the same way again");
  } else {
    ++lastGood_.errors.checksum;
    goBack(cause);
  }
}

// The first failure at each length has counted as a retry, so this cannot go on for ever.
void Recovery::lengthen(const std::string& cause) {
  const Opened opened = lastOpened_.value_or(Opened());
  floor_.raise(opened.engine, opened.length);
  roundOffAfter_.clear();
  checksumFaultAfter_.clear();
  save();
  user_.fault(
      fmt::format("{}, so the test moves to a length above {}K on the {} engine; going back to iteration {}",
                  cause, opened.length / 1024, opened.engine, lastGood_.iteration()));
}

// Returns how often the test has now gone back to this state.
int Recovery::goBack(const std::string& cause) {
  save();
  const std::uint64_t iteration = lastGood_.iteration();
  const int returns = ++returnsTo_[iteration];
  if (returns > kMostRetries && !changePlan()) {
    throw std::runtime_error(fmt::format("M{}: {}; giving up after {} tries from iteration {}", exponent_,
                                         cause, returns, iteration));
  }
  user_.fault(fmt::format("{}; going back to iteration {}", cause, iteration));
  return returns;
}

void Recovery::awaitCard(const std::string& cause) {
  if (std::exchange(waitedAt_, lastGood_.iteration()) != lastGood_.iteration()) {
    save();
    user_.warn(fmt::format("{}; waiting until the card is free, to go on from iteration {}", cause,
                           lastGood_.iteration()));
  }
  user_.sleep(user_.loopSettings().busyCardPause);
}

void Recovery::save() const {
  if (lastOpened_) lastGood_.save();
}

void Recovery::judgeNewPlan(bool isDone) {
  if (planChangedAt_ && (isDone || lastGood_.iteration() > planChangedAt_)) engines_.rememberPassedOver();
}

// The new plan starts with a clean record.
bool Recovery::changePlan() {
  if (!engines_.passOverLast()) return false;
  planChangedAt_ = lastGood_.iteration();
  returnsTo_.clear();
  roundOffAfter_.clear();
  checksumFaultAfter_.clear();
  return true;
}

}  // namespace culehmer
