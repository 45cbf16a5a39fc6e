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
std::vector<Transform> likeliest(std::span<const Rating> ranking) {
  const Transform& favourite = ranking.front().transform;
  std::vector<Transform> likely{favourite};
  for (const Rating& rating : ranking) {
    const EngineFamily* const family = rating.transform.family;
    if (!family->traits().isLastResort && std::ranges::count(likely, family, &Transform::family) == 0)
      likely.push_back(rating.transform);
  }
  const auto next = std::ranges::find_if(
      ranking.subspan(1), [&](const Rating& rating) { return rating.transform.family == favourite.family; });
  if (next != ranking.end()) likely.push_back(next->transform);
  return likely;
}

}  // namespace

bool isKnownCard(const gpu::DeviceInfo& card) {
  return card.name.find("H100") != std::string::npos || card.name.find("H200") != std::string::npos;
}

std::vector<Transform> contendersFor(std::uint64_t exponent, const Catalog& catalog, const Families& among,
                                     std::uint64_t freeBytes) {
  std::vector<Rating> ranking = catalog.builtInRanking(exponent, among);
  std::erase_if(ranking, [&](const Rating& rating) { return rating.transform.bytesNeeded() > freeBytes; });
  if (ranking.empty()) return {};
  const std::chrono::duration<double, std::micro> iteration(ranking.front().microseconds);
  if (iteration * exponent < kShortestTestToRaceFor) return {};

  std::vector<Transform> contenders = likeliest(ranking);
  const auto isTuned = [&](const Transform& transform) { return catalog.isTuned(transform); };
  if (contenders.size() == 1 || std::ranges::all_of(contenders, isTuned)) return {};
  // Those with a time are timed again, since it may be an earlier release's, but in the variant that won
  // then.
  for (Transform& contender : contenders) contender = catalog.ratingOf(contender).transform;
  return contenders;
}

BenchOutcome race(const std::shared_ptr<gpu::Device>& device, std::span<const Transform> contenders,
                  const Warn& warn, const std::function<bool()>& stopWanted) {
  const auto lastStart = std::chrono::steady_clock::now() + kLastStart;
  const BenchWatcher watcher{
      .measured = [](const Measurement& /*measurement*/, double /*shareDone*/) {},
      .warn = warn,
      .stopWanted = [&] { return stopWanted() || std::chrono::steady_clock::now() > lastStart; }};
  return runBench(device, contenders, kPasses, watcher);
}

}  // namespace culehmer
