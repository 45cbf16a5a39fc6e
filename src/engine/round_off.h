// How far from integers the words of a floating-point product came out.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace culehmer {

// Each product contributes the error of its worst word. At 0.5 a word may have been rounded the wrong way;
// a NaN counts as 0.5. An exact engine reports zeros.
struct RoundOff {
  double max = 0;
  double sum = 0;
  double sumOfSquares = 0;
  std::uint64_t products = 0;

  [[nodiscard]] double mean() const { return products == 0 ? 0 : sum / static_cast<double>(products); }

  [[nodiscard]] double deviation() const {
    if (products == 0) return 0;
    return std::sqrt(std::max(0.0, sumOfSquares / static_cast<double>(products) - mean() * mean()));
  }

  RoundOff& operator+=(const RoundOff& other) {
    max = std::max(max, other.max);
    sum += other.sum;
    sumOfSquares += other.sumOfSquares;
    products += other.products;
    return *this;
  }
};

// Work with more round-off than this is thrown away. To pass for less, a wrong word must be off by 0.6.
inline constexpr double kRoundOffLimit = 0.4;

}  // namespace culehmer
