#include "cufftbench/choice/catalog.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace culehmer {
namespace {

const Rating* find(std::span<const Rating> ratings, const EngineChoice& choice) {
  const auto found =
      std::ranges::find_if(ratings, [&](const Rating& rating) { return rating.choice.isLike(choice); });
  return found == ratings.end() ? nullptr : &*found;
}

// What an H100 would lose on an iteration if its double precision were as slow as this card's. On most cards
// made for games that is nearly all of the time. The ranking that it gives is reasoned, not measured.
double microsecondsLostToDoubles(const EngineChoice& choice, const gpu::DeviceInfo& card) {
  constexpr int kH100Fp32PerFp64 = 2;
  constexpr double kH100Fp32PerMicrosecond = 132 * 128 * 1755;  // multiprocessors, lanes and MHz
  const double operations = choice.family->traits().doubleOperations * static_cast<double>(choice.length);
  return operations * std::max(0, card.fp32PerFp64 - kH100Fp32PerFp64) / kH100Fp32PerMicrosecond;
}

std::vector<Rating> allowedOf(std::span<const Rating> ratings, const Families& among,
                              const LengthFloor& floor) {
  std::vector<Rating> allowed;
  std::ranges::copy_if(ratings, std::back_inserter(allowed), [&](const Rating& rating) {
    const EngineFamily* const family = rating.choice.family;
    return std::ranges::count(among, family) != 0 && rating.choice.length > floor.of(family->name());
  });
  return allowed;
}

}  // namespace

Catalog::Catalog(const Families& families, const gpu::DeviceInfo& card, std::span<const Rating> tuned)
    : card_(card) {
  for (const EngineFamily* family : families) {
    for (const RatedLength& rated : family->ratings(card)) {
      const EngineChoice choice{family, rated.length};
      builtIn_.push_back(
          {choice, rated.largestExponent, rated.microseconds + microsecondsLostToDoubles(choice, card)});
    }
  }
  for (Rating rating : tuned) {
    const EngineChoice& choice = rating.choice;
    if (!choice.runsOn(card)) continue;
    rating.largestExponent = trustedLimit(rating);
    tuned_.push_back(rating);
  }
}

std::optional<EngineChoice> Catalog::best(std::uint64_t exponent, const Families& among,
                                          const LengthFloor& floor) const {
  const std::optional<Rating> usual = fastestFor(exponent, allowedOf(builtIn_, among, floor));
  const std::optional<Rating> tuned = fastestFor(exponent, allowedOf(tuned_, among, floor));
  // The two lists come from different cards, so the tuned one counts only where it has met the usual choice.
  // A variant that rounds too badly for this exponent says nothing of the usual plan.
  const Rating* const met = usual ? find(tuned_, usual->choice) : nullptr;
  const bool hasMet = met != nullptr && (met->suits(exponent) || met->choice.variant == kUsualVariant);
  if (tuned && (!usual || hasMet)) return tuned->choice;
  if (usual) return usual->choice;
  return std::nullopt;
}

std::vector<Rating> Catalog::builtInRanking(std::uint64_t exponent, const Families& among) const {
  std::vector<Rating> ranking = allowedOf(builtIn_, among, {});
  std::erase_if(ranking, [&](const Rating& rating) { return !rating.suits(exponent); });
  std::ranges::sort(ranking, {}, &Rating::microseconds);
  return ranking;
}

std::vector<Rating> Catalog::atLength(std::uint64_t length, const Families& among) const {
  std::vector<Rating> ratings;
  for (const EngineFamily* family : among) {
    if (family->runsOn(length, card_)) ratings.push_back(ratingOf({family, length}));
  }
  const bool allTuned = std::ranges::all_of(ratings, [&](const Rating& r) { return isTuned(r.choice); });
  std::ranges::sort(ratings, {}, [&](const Rating& rating) {
    return allTuned ? rating.microseconds : builtInRatingOf(rating.choice).microseconds;
  });
  return ratings;
}

Rating Catalog::ratingOf(const EngineChoice& choice) const {
  const Rating* const tuned = find(tuned_, choice);
  return tuned != nullptr ? *tuned : builtInRatingOf(choice);
}

bool Catalog::isTuned(const EngineChoice& choice) const { return find(tuned_, choice) != nullptr; }

// The built-in plans round alike on every card, and a file may date from a release with others.
std::uint64_t Catalog::trustedLimit(const Rating& tuned) const {
  const EngineChoice& choice = tuned.choice;
  if (choice.family->traits().limitsVary)
    return std::min(tuned.largestExponent, choice.family->boldestExponent(choice.length));
  const std::uint64_t builtIn = builtInRatingOf(choice).largestExponent;
  return choice.variant == kUsualVariant ? builtIn : std::min(tuned.largestExponent, builtIn);
}

// A length that its family does not rate is not worth choosing, so it counts as slower than any that is.
Rating Catalog::builtInRatingOf(const EngineChoice& choice) const {
  if (const Rating* const rating = find(builtIn_, choice)) return *rating;
  return {choice, choice.family->cautiousExponent(choice.length), HUGE_VAL};
}

}  // namespace culehmer
