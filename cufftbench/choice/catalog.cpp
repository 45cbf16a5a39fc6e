#include "cufftbench/choice/catalog.h"

#include <algorithm>
#include <bit>
#include <iterator>

#include "cufftbench/choice/round_off_limit.h"

namespace culehmer {
namespace {

const Rating* find(std::span<const Rating> ratings, const Method& method) {
  const auto found =
      std::ranges::find_if(ratings, [&](const Rating& rating) { return rating.method.isLike(method); });
  return found == ratings.end() ? nullptr : &*found;
}

// Past the measured lengths, those that are a power of 2 times 1, 3, 9, 27 or 81: cuFFT did best with such.
void extend(std::vector<Rating>& ratings) {
  const Rating longest = *std::ranges::max_element(ratings, {}, [](const Rating& rating) {
    return rating.method.engine == EngineKind::kCufft ? rating.method.length : 0;
  });
  for (const std::uint64_t length : lengthsOf(EngineKind::kCufft)) {
    if (length <= longest.method.length || 81 % (length >> std::countr_zero(length)) != 0) continue;
    const double growth = static_cast<double>(length) / static_cast<double>(longest.method.length);
    ratings.push_back({{.length = length}, cautiousExponent(length), longest.microseconds * growth});
  }
}

// Where double precision is slow, as on most cards made for games, the H100's times say little: arithmetic is
// nearly all of the cost, and that goes with the length. This ranking is reasoned, not measured.
void rankByArithmetic(std::vector<Rating>& ratings) {
  constexpr double kCufftExtra = 1.15;
  for (Rating& rating : ratings) {
    rating.microseconds = static_cast<double>(rating.method.length) *
                          (rating.method.engine == EngineKind::kCufft ? kCufftExtra : 1);
  }
}

std::optional<Rating> bestOf(std::span<const Rating> ratings, std::uint64_t exponent, EngineKind engine,
                             std::uint64_t longerThan) {
  std::vector<Rating> allowed;
  std::ranges::copy_if(ratings, std::back_inserter(allowed), [&](const Rating& rating) {
    return (engine == EngineKind::kAuto || engine == rating.method.engine) &&
           rating.method.length > longerThan;
  });
  return fastestFor(exponent, allowed);
}

}  // namespace

Catalog::Catalog(const gpu::DeviceInfo& card, std::span<const Rating> tuned) : builtIn_(builtInRatings()) {
  constexpr int kSlowFp64 = 8;
  extend(builtIn_);
  std::erase_if(builtIn_, [&](const Rating& rating) { return !rating.method.runsOn(card); });
  if (card.fp32PerFp64 >= kSlowFp64) rankByArithmetic(builtIn_);

  for (Rating rating : tuned) {
    if (!rating.method.runsOn(card)) continue;
    // Our own kernels round alike on every card, and a file may date from a release with others.
    const Rating* const own =
        rating.method.engine == EngineKind::kFused ? find(builtIn_, rating.method) : nullptr;
    rating.largestExponent = own != nullptr
                                 ? own->largestExponent
                                 : std::min(rating.largestExponent, boldestExponent(rating.method.length));
    tuned_.push_back(rating);
  }
}

std::optional<Method> Catalog::best(std::uint64_t exponent, EngineKind engine,
                                    std::uint64_t longerThan) const {
  const std::optional<Rating> usual = bestOf(builtIn_, exponent, engine, longerThan);
  const std::optional<Rating> tuned = bestOf(tuned_, exponent, engine, longerThan);
  // The two lists come from different cards, so the tuned one counts only where it has met the usual choice.
  if (tuned && (!usual || isTuned(usual->method))) return tuned->method;
  if (usual) return usual->method;
  return std::nullopt;
}

Rating Catalog::ratingOf(const Method& method) const {
  for (const auto* ratings : {&tuned_, &builtIn_}) {
    if (const Rating* const rating = find(*ratings, method)) return *rating;
  }
  return {.method = method, .largestExponent = cautiousExponent(method.length)};
}

bool Catalog::isTuned(const Method& method) const { return find(tuned_, method) != nullptr; }

}  // namespace culehmer
