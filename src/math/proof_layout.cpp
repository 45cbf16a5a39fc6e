#include "math/proof_layout.h"

#include <algorithm>
#include <vector>

namespace culehmer {

std::map<std::uint64_t, unsigned> proofPoints(std::uint64_t exponent, unsigned power) {
  std::map<std::uint64_t, unsigned> points;
  std::vector<std::uint64_t> starts = {0};
  for (unsigned level = 0; level < power; ++level) {
    for (const std::uint64_t start : std::vector(starts)) {
      starts.push_back(start + spanAfter(exponent, level + 1));
      points.emplace(starts.back(), level);
    }
  }
  return points;
}

unsigned highestProofPower(std::uint64_t exponent) {
  // The last point lies one span before the end, plus at most 1 for each rounding.
  unsigned power = kHighestProofPower;
  while (spanAfter(exponent, power) <= power) --power;
  return power;
}

unsigned usualProofPower(std::uint64_t exponent) {
  constexpr std::uint64_t kSmallestForTen = 60'000'000;
  unsigned power = 1;
  while (exponent << 2 * 10 >= kSmallestForTen << 2 * (power + 1)) ++power;
  return std::min(power, highestProofPower(exponent));
}

}  // namespace culehmer
