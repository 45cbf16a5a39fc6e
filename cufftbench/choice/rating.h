// What a choice is good for.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cufftbench/choice/engine_choice.h"

namespace culehmer {

struct Rating {
  EngineChoice choice;
  std::uint64_t largestExponent = 0;
  double microseconds = 0;  // for an iteration

  [[nodiscard]] bool suits(std::uint64_t exponent) const {
    return choice.smallestExponent() <= exponent && exponent <= largestExponent;
  }
};

// Adds the fresh ones, in place of any of the same engine and length.
inline void replaceRatings(std::vector<Rating>& ratings, std::span<const Rating> fresh) {
  for (const Rating& rating : fresh) {
    std::erase_if(ratings, [&](const Rating& old) { return old.choice.isLike(rating.choice); });
    ratings.push_back(rating);
  }
}

inline std::optional<Rating> fastestFor(std::uint64_t exponent, std::span<const Rating> ratings) {
  std::optional<Rating> best;
  for (const Rating& rating : ratings) {
    if (rating.suits(exponent) && (!best || rating.microseconds < best->microseconds)) best = rating;
  }
  return best;
}

}  // namespace culehmer
