#include "cufftbench/choice/round_off_limit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace culehmer {
namespace {

constexpr double kRollBacksPerTest = 0.05;

// What the spread of the worst error comes to at the longest lengths; a short sample can show less by chance.
constexpr double kLeastRelativeSpread = 0.055;

}  // namespace

std::uint64_t largestSafeExponent(const EngineChoice& choice, std::uint64_t exponent,
                                  const RoundOff& measured, std::optional<std::uint64_t> products) {
  // The worst of many words' errors follows a Gumbel distribution. In units of its mean, its scale is this,
  // and a level that one product in n passes is (ln n − γ) scales above it.
  const double spread = std::max(kLeastRelativeSpread, measured.deviation() / measured.mean());
  const double scale = spread * std::sqrt(6.0) / std::numbers::pi;
  const double scalesAbove =
      std::log(static_cast<double>(products.value_or(exponent)) / kRollBacksPerTest) - std::numbers::egamma;
  const double worstInTest = measured.mean() * (1 + scale * scalesAbove);

  // One bit more in each word makes products, and so their errors, 4 times larger.
  const double spareBits = std::log2(kRoundOffLimit / worstInTest) / 2;
  const double largest = static_cast<double>(exponent) + spareBits * static_cast<double>(choice.length);
  return std::min(choice.family->boldestExponent(choice.length), static_cast<std::uint64_t>(largest));
}

}  // namespace culehmer
