// What a method is good for.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cufftbench/choice/method.h"

namespace culehmer {

struct Rating {
  Method method;
  std::uint64_t largestExponent = 0;
  double microseconds = 0;  // for an iteration

  [[nodiscard]] bool suits(std::uint64_t exponent) const {
    return method.smallestExponent() <= exponent && exponent <= largestExponent;
  }
};

inline std::optional<Rating> fastestFor(std::uint64_t exponent, std::span<const Rating> ratings) {
  std::optional<Rating> best;
  for (const Rating& rating : ratings) {
    if (rating.suits(exponent) && (!best || rating.microseconds < best->microseconds)) best = rating;
  }
  return best;
}

// Measured on an H100: every fused length, and the cufft lengths that beat all longer ones.
std::vector<Rating> builtInRatings();

}  // namespace culehmer
