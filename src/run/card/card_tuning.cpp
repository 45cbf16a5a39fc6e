#include "run/card/card_tuning.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include "cufftbench/choice/cudalucas_tables.h"
#include "cufftbench/measure/race.h"
#include "cufftbench/search/search.h"

namespace culehmer {
namespace {

std::string timesOf(std::span<const Rating> ratings) {
  std::vector<std::string> times(ratings.size());
  std::ranges::transform(ratings, times.begin(), [](const Rating& rating) {
    return fmt::format("{} {:.1f} us", rating.choice.name(), rating.microseconds);
  });
  return fmt::format("{}", fmt::join(times, ", "));
}

}  // namespace

CardTuning::CardTuning(std::shared_ptr<gpu::Device> device, Families families,
                       const std::filesystem::path& folder, const Warn& notify)
    : device_(std::move(device)),
      families_(std::move(families)),
      file_(folder, device_->info().name, families_),
      cudaLucasLengths_(readCudaLucasLengths(folder, device_->info().name, notify)) {
  learn(file_.read(notify));
}

std::shared_ptr<const Catalog> CardTuning::catalog() {
  const std::scoped_lock lock(mutex_);
  return catalog_;
}

std::optional<EngineChoice> CardTuning::best(std::uint64_t exponent, const Families& among,
                                             const LengthFloor& floor) {
  const std::optional<EngineChoice> usable =
      catalog()->best(exponent, usableFor(exponent, among, floor), floor);
  return usable ? usable : catalog()->best(exponent, among, floor);
}

void CardTuning::raceFor(std::uint64_t exponent, const Families& among, const Warn& notify,
                         const LockWait& wait) {
  const Families usable = usableFor(exponent, among, {});
  if (contenders(exponent, usable).empty() && !unsearched(exponent, usable)) return;

  // Another worker with such a card may be timing the same. Its times then serve here too.
  const Hold lock = lockFile(file_.path(), wait);
  const bool isFileSound = rereadFile();
  const auto take = [&](std::span<const Rating> ratings) {
    learn(ratings);
    if (isFileSound && !ratings.empty()) keep(ratings, wait.warn);
  };
  take(raceLengths(exponent, usable, notify, wait));
  if (!wait.stopRequested()) take(searchLength(exponent, usable, notify, wait));
}

std::vector<Rating> CardTuning::raceLengths(std::uint64_t exponent, const Families& among, const Warn& notify,
                                            const LockWait& wait) {
  const std::vector<EngineChoice> entrants = contenders(exponent, among);
  if (entrants.empty()) return {};
  notify(fmt::format("Timing {} ways to test M{} on this card. This is done once, and takes under a minute.",
                     entrants.size(), exponent));
  const BenchOutcome outcome = race(device_, entrants, wait.warn, wait.stopRequested);
  for (const EngineChoice& wrong : outcome.wrong) putLast(wrong);
  std::vector<Rating> ratings = outcome.report.ratings();
  for (Rating& rating : ratings) {
    // A search has measured its plan's limit better than a race can.
    if (rating.choice.variant != kUsualVariant)
      rating.largestExponent = catalog()->ratingOf(rating.choice).largestExponent;
  }
  if (!ratings.empty()) notify(fmt::format("An iteration takes: {}.", timesOf(ratings)));
  return ratings;
}

std::optional<CardTuning::Unsearched> CardTuning::unsearched(std::uint64_t exponent, const Families& among) {
  const std::shared_ptr<const Catalog> known = catalog();
  const std::optional<EngineChoice> chosen = known->best(exponent, among);
  if (!chosen || isKnownCard(device_->info())) return std::nullopt;
  const Rating rating = known->ratingOf(*chosen);
  const auto time = timeToSearch(std::chrono::duration<double, std::micro>(rating.microseconds) * exponent);
  if (time.count() == 0 || !chosen->family->traits().hasVariants) return std::nullopt;
  // A search spells its winner out in full, which no earlier release did.
  const std::string& variant = rating.choice.variant;
  if (chosen->family->variantsNear(chosen->length, variant, device_->info()).front() == variant)
    return std::nullopt;
  return Unsearched{known->builtInRatingOf(*chosen), time};
}

std::vector<Rating> CardTuning::searchLength(std::uint64_t exponent, const Families& among,
                                             const Warn& notify, const LockWait& wait) {
  constexpr int kPasses = 7;
  const std::optional<Unsearched> job = unsearched(exponent, among);
  if (!job) return {};
  notify(
      fmt::format("Searching for the fastest plan for {} on this card. This is done once, and takes up to "
                  "{:.0f} seconds.",
                  job->builtIn.choice.name(), job->time.count()));
  const SearchOutcome outcome = searchPlans(
      device_, job->builtIn,
      {.passes = kPasses, .timeLimit = job->time, .warn = wait.warn, .stopWanted = wait.stopRequested});
  if (!outcome.best) return {};
  notify(outcome.overUsual == 1 ? "The built-in plan is the fastest that was found."
                                : fmt::format("The best plan takes {:.0f}% less time than the built-in one.",
                                              100 * (1 - outcome.overUsual)));
  return {outcome.best->rating};
}

// CUDALucas's tables know this card, but perhaps with another cuFFT. So their length must win its place too.
std::vector<EngineChoice> CardTuning::contenders(std::uint64_t exponent, const Families& among) {
  const std::shared_ptr<const Catalog> known = catalog();
  const std::uint64_t room = device_->freeBytes();
  std::vector<EngineChoice> all;
  if (!isKnownCard(device_->info())) all = contendersFor(exponent, *known, among, room);
  const std::optional<EngineChoice> ours = known->best(exponent, among);
  if (!ours || !ours->family->traits().followsCudaLucas || known->isTuned(*ours)) return all;
  for (const std::uint64_t length : cudaLucasLengths_) {
    const EngineChoice theirs{ours->family, length};
    if (!theirs.runsOn(device_->info()) || !known->ratingOf(theirs).suits(exponent)) continue;
    if (theirs.isLike(*ours) || std::max(theirs.bytesNeeded(), ours->bytesNeeded()) > room) break;
    if (all.empty()) all.push_back(*ours);
    if (std::ranges::count(all, length, &EngineChoice::length) == 0) all.push_back(theirs);
    break;
  }
  return all;
}

// cuFFT is large and slow to load, so it is looked for only when it would be chosen.
Families CardTuning::usableFor(std::uint64_t exponent, const Families& among, const LengthFloor& floor) {
  const std::optional<EngineChoice> first = catalog()->best(exponent, among, floor);
  return first && !first->family->isInstalled(*device_) ? installedOf(among, *device_) : among;
}

void CardTuning::learn(std::span<const Rating> ratings) {
  const std::scoped_lock lock(mutex_);
  replaceRatings(tuned_, ratings);
  catalog_ = std::make_shared<Catalog>(families_, device_->info(), tuned_);
}

// For this run only, since the fault may pass.
void CardTuning::putLast(const EngineChoice& choice) {
  Rating rating = catalog()->ratingOf(choice);
  rating.microseconds = HUGE_VAL;
  learn({&rating, 1});
}

// False if it is bad. It may then be a later release's, and is left as it is.
bool CardTuning::rereadFile() {
  bool isSound = true;
  learn(file_.read([&](const std::string& /*saidAtTheStart*/) { isSound = false; }));
  return isSound;
}

void CardTuning::keep(std::span<const Rating> ratings, const Warn& warn) const {
  try {
    file_.update(ratings, {}, warn);
  } catch (const std::system_error& error) {
    warn(fmt::format("{}; the next start will time them again", error.what()));
  }
}

}  // namespace culehmer
