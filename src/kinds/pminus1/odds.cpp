#include "kinds/pminus1/odds.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace culehmer {
namespace {

constexpr std::size_t kPointsInUnit = 256;
constexpr std::size_t kLastUnit = 12;  // ρ is 10^−14 there

// u · ρ(u) is the integral of ρ from u − 1 to u, which is taken by trapezoids.
std::vector<double> dickmanTable() {
  std::vector<double> rho(kPointsInUnit + 1, 1.0);
  double inner = kPointsInUnit - 1;  // the sum of the points between the two ends
  for (std::size_t i = rho.size(); i <= kLastUnit * kPointsInUnit; ++i) {
    const double oldest = rho[i - kPointsInUnit];
    inner += rho.back() - oldest;
    rho.push_back(std::max(0.0, (inner + oldest / 2) / (static_cast<double>(i) - 0.5)));
  }
  return rho;
}

// By Simpson's rule, with an even number of steps.
double integral(double from, double to, int steps, const auto& function) {
  if (to <= from) return 0;
  const double step = (to - from) / steps;
  double sum = function(from) + function(to);
  for (int i = 1; i < steps; ++i) sum += (i % 2 != 0 ? 4 : 2) * function(from + i * step);
  return sum * step / 3;
}

// The share of the k near B1^α that are found, if B2 is B1^β.
double shareFound(double alpha, double beta) {
  return dickman(alpha) +
         integral(1, std::min(alpha, beta), 12, [&](double t) { return dickman(alpha - t) / t; });
}

}  // namespace

double dickman(double u) {
  static const std::vector<double> kTable = dickmanTable();
  if (u <= 1) return 1;
  if (u >= kLastUnit) return 0;
  const double place = u * kPointsInUnit;
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(kTable[below], kTable[below + 1], place - static_cast<double>(below));
}

// Factors of b bits occur at the rate db/b.
double chanceOfFactor(std::uint64_t exponent, double bits, Bounds bounds) {
  constexpr double kUnitsThatCount = 7;  // ρ falls to a millionth within them
  const double freeBits = std::log2(2 * static_cast<double>(exponent));
  const double unit = std::log2(static_cast<double>(bounds.b1));
  const double beta = std::log2(static_cast<double>(std::max(bounds.b1, bounds.b2))) / unit;
  const double least = std::max(bits, freeBits);
  const double expected = integral(least, least + (beta + kUnitsThatCount) * unit, 48,
                                   [&](double b) { return shareFound((b - freeBits) / unit, beta) / b; });
  return -std::expm1(-expected);
}

// 72 bits at 30 million and 81 at 332 million.
double usualTrialBits(std::uint64_t exponent) {
  return std::floor(72 + 2.6 * std::log2(static_cast<double>(exponent) / 30e6));
}

}  // namespace culehmer
