#include "cufftbench/search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "common/errors.h"

namespace culehmer {
namespace {

using namespace std::chrono_literals;
using Duration = std::chrono::duration<double>;

// A plan must be this much faster to win, and its round-off is the same if it is within this.
constexpr double kMargin = 0.01;

// So many iterations give a mean round-off to 0.2%.
constexpr std::uint64_t kIterationsForRoundOff = 1000;

double meanRoundOff(Contender& contender) {
  while (contender.roundOff().products < kIterationsForRoundOff) static_cast<void>(contender.timePass());
  return contender.roundOff().mean();
}

class Search {
 public:
  Search(std::shared_ptr<gpu::Device> device, const Rating& builtIn, const SearchSettings& settings,
         SearchOutcome& outcome)
      : device_(std::move(device)),
        builtIn_(builtIn),
        settings_(&settings),
        outcome_(&outcome),
        began_(settings.now()),
        known_(justUnder(builtIn.largestExponent, builtIn.choice.length)),
        best_(spelledOut(builtIn.choice)),
        holder_(device_, best_, known_, settings.now) {}

  void run() {
    usualRoundOff_ = meanRoundOff(holder_);
    adopt(best_, builtIn_.largestExponent);
    tried_.insert(best_.variant);
    Duration longestRound = settings_->now() - began_;
    while (!settings_->stopWanted()) {
      const auto start = settings_->now();
      if (start - began_ + longestRound > settings_->timeLimit || !tryOneRound()) return;
      longestRound = std::max<Duration>(longestRound, settings_->now() - start);
    }
  }

 private:
  [[nodiscard]] EngineChoice spelledOut(EngineChoice choice) const {
    choice.variant = choice.family->variantsNear(choice.length, kUsualVariant, device_->info()).front();
    return choice;
  }

  // As many as compile side by side. False if none is left.
  bool tryOneRound() {
    std::vector<EngineChoice> waiting;
    for (std::string& variant : best_.family->variantsNear(best_.length, best_.variant, device_->info())) {
      if (!tried_.contains(variant)) waiting.push_back({best_.family, best_.length, std::move(variant)});
    }
    if (waiting.empty()) return false;
    const auto known = static_cast<double>(tried_.size() + waiting.size());
    try {
      waiting.resize(prepareSome(*device_, waiting, Contender::kWorkload));
    } catch (const DeviceError&) {
      waiting.resize(1);  // one by one, until that which does not compile has been tried
    }
    for (const EngineChoice& candidate : waiting) {
      if (settings_->stopWanted() || settings_->now() - began_ > settings_->timeLimit) break;
      tried_.insert(candidate.variant);
      tryOne(candidate, static_cast<double>(tried_.size()) / known);
    }
    return true;
  }

  void tryOne(const EngineChoice& candidate, double shareDone) {
    try {
      Contender challenger(device_, candidate, known_, settings_->now);
      const TimeRatio ratio = timeAgainst(challenger, holder_, kMargin);
      const bool wins = ratio.value + ratio.standardError < 1 - kMargin;
      const double overUsual = outcome_->overUsual * ratio.value;
      if (wins) {
        adopt(candidate, limitOf(challenger));
        outcome_->overUsual = overUsual;
        holder_ = std::move(challenger);
      }
      settings_->tried({candidate.variant, overUsual, wins, shareDone});
    } catch (const TooShort&) {  // NOLINT(bugprone-empty-catch): it rounds far worse, and has lost
    } catch (const WrongResult& wrong) {
      settings_->warn(fmt::format("{} as {} FAILED: {}.", candidate.name(), candidate.variant, wrong.what()));
      outcome_->failed = true;
    } catch (const CardLost&) {
      throw;
    } catch (const DeviceError& cause) {
      settings_->warn(
          fmt::format("{} as {} is left out: {}.", candidate.name(), candidate.variant, cause.what()));
    }
  }

  // One bit more in each word makes the round-off 4 times larger.
  [[nodiscard]] std::uint64_t limitOf(Contender& contender) const {
    const double worse = meanRoundOff(contender) / usualRoundOff_;
    const double lostBits = worse > 1 + kMargin ? std::log2(worse) / 2 : 0;
    return builtIn_.largestExponent -
           static_cast<std::uint64_t>(lostBits * static_cast<double>(best_.length));
  }

  // It is measured at once, as -cufftbench would, so that a stop finds nothing left to do.
  void adopt(const EngineChoice& choice, std::uint64_t largestExponent) {
    Measurement measurement = measure(device_, choice, settings_->passes);
    measurement.rating.largestExponent = largestExponent;
    outcome_->best = std::move(measurement);
    best_ = choice;
  }

  std::shared_ptr<gpu::Device> device_;
  Rating builtIn_;
  const SearchSettings* settings_;
  SearchOutcome* outcome_;
  std::chrono::steady_clock::time_point began_;
  KnownSteps known_;
  EngineChoice best_;
  Contender holder_;
  double usualRoundOff_ = 0;
  std::set<std::string> tried_;
};

}  // namespace

SearchOutcome searchPlans(const std::shared_ptr<gpu::Device>& device, const Rating& builtIn,
                          const SearchSettings& settings) {
  // The holder, a challenger, and the winner while it is measured.
  constexpr std::uint64_t kEnginesAtOnce = 3;
  const std::string name = builtIn.choice.name();
  SearchOutcome outcome;
  if (kEnginesAtOnce * builtIn.choice.bytesNeeded() > device->freeBytes()) {
    settings.warn(fmt::format("{} is left out: the card has too little memory.", name));
    return outcome;
  }
  const auto fail = [&](const std::exception& cause) {
    settings.warn(fmt::format("{} FAILED: {}.", name, cause.what()));
    outcome.failed = true;
  };
  try {
    const std::shared_ptr<void> awake = device->stayAwake();
    Search(device, builtIn, settings, outcome).run();
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): a stop, like any other
  } catch (const WrongResult& wrong) {
    fail(wrong);
  } catch (const DeviceError& lost) {
    fail(lost);
  }
  return outcome;
}

Duration timeToSearch(Duration wholeTest) {
  constexpr double kShare = 0.01;
  const Duration allowed = std::min<Duration>(kShare * wholeTest, 5min);
  return allowed < 1min ? 0s : allowed;
}

}  // namespace culehmer
