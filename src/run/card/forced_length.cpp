#include "run/card/forced_length.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/errors.h"

namespace culehmer {

void requireLength(std::uint64_t length, const Families& families) {
  const std::vector<std::uint64_t> lengths = lengthsOf(families);
  const auto next = std::ranges::lower_bound(lengths, length);
  if (next != lengths.end() && *next == length) return;
  std::string nearest = next == lengths.end() ? "" : lengthName(*next);
  if (next != lengths.begin())
    nearest = lengthName(*std::prev(next)) + (nearest.empty() ? "" : " or ") + nearest;
  const std::string subject =
      families.size() == 1 ? fmt::format("the {} engine has no", namesOf(families)) : "no engine has an";
  throw UnfitWork(fmt::format("{} FFT length {}; try {}", subject, lengthName(length), nearest));
}

std::string troubleWithLength(std::span<const Rating> ratings, std::uint64_t exponent) {
  if (ratings.empty()) return "does not fit this card";
  const Rating& rating = ratings.front();
  return fmt::format("is too {} for M{}: it takes exponents from {} to {}",
                     exponent > rating.largestExponent ? "short" : "long", exponent,
                     rating.choice.smallestExponent(), rating.largestExponent);
}

}  // namespace culehmer
