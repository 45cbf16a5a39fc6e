// P−1 finds a factor 2kp + 1 if no prime power in k is above B1, but for one prime up to B2.
#pragma once

#include <cstdint>

namespace culehmer {

inline constexpr std::uint64_t kLeastB1 = 2;
inline constexpr std::uint64_t kLargestB1 = 1'000'000'000;  // stage 1's exponent then takes 180 MB
inline constexpr std::uint64_t kLargestB2 = 10'000'000'000'000;

struct Bounds {
  [[nodiscard]] bool hasStage2() const { return b2 > b1; }

  std::uint64_t b1 = 0;
  std::uint64_t b2 = 0;

  bool operator==(const Bounds&) const = default;
};

}  // namespace culehmer
