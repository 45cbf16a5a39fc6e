#include "kinds/pminus1/bounds_choice.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <vector>

#include "kinds/pminus1/odds.h"

namespace culehmer {
namespace {

// Round numbers, each about a quarter above the last. The profit changes by under 1% from one to the next.
std::vector<std::uint64_t> ladder(std::uint64_t above, std::uint64_t most) {
  std::vector<std::uint64_t> steps;
  for (std::uint64_t scale = 1; scale <= most; scale *= 10) {
    for (const std::uint64_t digits : {10, 12, 16, 20, 25, 32, 40, 50, 64, 80}) {
      if (digits * scale > above && digits * scale <= most) steps.push_back(digits * scale);
    }
  }
  return steps;
}

// A squaring for each bit of lcm(1, ..., B1), which is near e^B1.
double stage1Cost(std::uint64_t b1) {
  constexpr double kCostOfBit = 1.05;
  return kCostOfBit * std::numbers::log2e * static_cast<double>(b1);
}

struct Bargain {
  Bounds bounds;
  double profit = 0;
};

Bargain bestBargainAt(const Stakes& stakes, std::uint64_t b1, const Stage2Room& room) {
  const double worth = stakes.testsSaved * static_cast<double>(stakes.exponent);
  const double inStage1 = chanceOfFactor(stakes.exponent, stakes.trialBits, {b1, b1});
  const double atMost = chanceOfFactor(stakes.exponent, stakes.trialBits, {b1, kLargestB2}) * worth;
  Bargain best{{b1, b1}, inStage1 * worth - stage1Cost(b1)};
  for (const std::uint64_t b2 : ladder(b1, kLargestB2)) {
    const double cost = stage1Cost(b1) + (1 - inStage1) * stage2Cost({b1, b2}, room);
    if (!(atMost - cost > best.profit)) break;
    const double profit = chanceOfFactor(stakes.exponent, stakes.trialBits, {b1, b2}) * worth - cost;
    if (profit > best.profit) best = {{b1, b2}, profit};
  }
  return best;
}

}  // namespace

std::optional<Bounds> mostProfitableBounds(const Stakes& stakes, const Stage2Room& room) {
  Bargain best;
  for (const std::uint64_t b1 : ladder(0, kLargestB1)) {
    if (stage1Cost(b1) > stakes.testsSaved * static_cast<double>(stakes.exponent)) break;
    if (const Bargain bargain = bestBargainAt(stakes, b1, room); bargain.profit > best.profit) best = bargain;
  }
  return best.profit > 0 ? std::optional(best.bounds) : std::nullopt;
}

std::uint64_t mostProfitableB2(const Stakes& stakes, std::uint64_t b1, const Stage2Room& room) {
  return bestBargainAt(stakes, b1, room).bounds.b2;
}

std::uint64_t matchingB2(std::uint64_t b1, const Stage2Room& room) {
  constexpr double kLeastCost = 10'000;  // or a small B1 would not pay for the set-up
  std::uint64_t matching = b1;
  for (const std::uint64_t b2 : ladder(b1, kLargestB2)) {
    if (stage2Cost({b1, b2}, room) <= std::max(stage1Cost(b1), kLeastCost)) matching = b2;
  }
  return matching;
}

std::uint64_t matchingB1(std::uint64_t b2, const Stage2Room& room) {
  const std::uint64_t most = std::min(b2, kLargestB1);
  for (const std::uint64_t b1 : ladder(0, most)) {
    if (stage1Cost(b1) >= stage2Cost({b1, b2}, room)) return b1;
  }
  return most;
}

double stage2Cost(Bounds bounds, const Stage2Room& room) {
  if (!bounds.hasStage2()) return 0;
  const std::optional<Stage2Plan> plan = planStage2(Coverage::afterStage1(bounds.b1), bounds, room);
  return plan ? plan->cost() : std::numeric_limits<double>::infinity();
}

}  // namespace culehmer
