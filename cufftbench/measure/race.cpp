#include "cufftbench/measure/race.h"

#include <algorithm>
#include <chrono>

namespace culehmer {
namespace {

using namespace std::chrono_literals;

// By the built-in times, which are those of one of the fastest cards.
constexpr auto kShortestTestToRaceFor = 5min;

// What is under way by then, which is mostly compiling, is still finished.
constexpr auto kLastStart = 35s;

// Their median leaves out the first few, for which an idle card may not have raised its clock.
constexpr int kPasses = 7;

// The favourite, the best of each other family, and the favourite's next best length.
std::vector<EngineChoice> likeliest(std::span<const Rating> ranking) {
  const EngineChoice& favourite = ranking.front().choice;
  std::vector<EngineChoice> likely{favourite};
  for (const Rating& rating : ranking) {
    const EngineFamily* const family = rating.choice.family;
    if (!family->traits().isLastResort && std::ranges::count(likely, family, &EngineChoice::family) == 0)
      likely.push_back(rating.choice);
  }
  const auto next = std::ranges::find_if(
      ranking.subspan(1), [&](const Rating& rating) { return rating.choice.family == favourite.family; });
  if (next != ranking.end()) likely.push_back(next->choice);
  return likely;
}

}  // namespace

bool isKnownCard(const gpu::DeviceInfo& card) {
  return card.name.find("H100") != std::string::npos || card.name.find("H200") != std::string::npos;
}

std::vector<EngineChoice> contendersFor(std::uint64_t exponent, const Catalog& catalog, const Families& among,
                                        std::uint64_t freeBytes) {
  std::vector<Rating> ranking = catalog.builtInRanking(exponent, among);
  std::erase_if(ranking, [&](const Rating& rating) { return rating.choice.bytesNeeded() > freeBytes; });
  if (ranking.empty()) return {};
  const std::chrono::duration<double, std::micro> iteration(ranking.front().microseconds);
  if (iteration * exponent < kShortestTestToRaceFor) return {};

  std::vector<EngineChoice> contenders = likeliest(ranking);
  const auto isTuned = [&](const EngineChoice& choice) { return catalog.isTuned(choice); };
  if (contenders.size() == 1 || std::ranges::all_of(contenders, isTuned)) return {};
  // Those with a time are timed again, since it may be an earlier release's, but in the variant that won
  // then.
  for (EngineChoice& contender : contenders) contender = catalog.ratingOf(contender).choice;
  return contenders;
}

BenchOutcome race(const std::shared_ptr<gpu::Device>& device, std::span<const EngineChoice> contenders,
                  const Warn& warn, const std::function<bool()>& stopWanted) {
  const auto lastStart = std::chrono::steady_clock::now() + kLastStart;
  const BenchWatcher watcher{
      .measured = [](const Measurement& /*measurement*/, double /*shareDone*/) {},
      .warn = warn,
      .stopWanted = [&] { return stopWanted() || std::chrono::steady_clock::now() > lastStart; }};
  return runBench(device, contenders, kPasses, watcher);
}

}  // namespace culehmer
