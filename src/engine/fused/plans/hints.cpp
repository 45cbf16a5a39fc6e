#include "engine/fused/plans/hints.h"

#include <algorithm>
#include <cmath>

#include "engine/fused/arithmetic/arithmetic.h"

namespace culehmer {
namespace {

double dataPerCache(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  return static_cast<double>(plan.words()) * sizeof(double) / static_cast<double>(card.l2Bytes);
}

// Data that fills under half of the cache is all kept. The more streams past, the less room is left for
// keeping.
double usualKeptShare(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr double kUsable = 0.45;
  constexpr double kFalloff = 3.5;
  return std::min(1.0, std::pow(kUsable / dataPerCache(plan, card), kFalloff));
}

bool usuallyKeeps(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr double kMostWorthKeeping = 0.85;
  constexpr int kFirstCapabilityWithBulk = 90;
  const bool lacksItsPrefetch = plan.arithmetic.prefetches && card.capability < kFirstCapabilityWithBulk;
  return lacksItsPrefetch || dataPerCache(plan, card) <= kMostWorthKeeping;
}

// Of what the next pass reads first. A pass that keeps nothing fetches ahead instead, if it can.
double keptShare(const kernels::Plan& plan, const gpu::DeviceInfo& card, const Variant& variant) {
  if (variant.keptPercent) return *variant.keptPercent / 100.0;
  return usuallyKeeps(plan, card) != variant.otherCacheUse ? usualKeptShare(plan, card) : 0;
}

// What is fetched ahead must still be in the cache when its block starts.
int blocksInSmallShareOfCache(const kernels::Shape& shape, const gpu::DeviceInfo& card) {
  constexpr std::size_t kShares = 4;
  return static_cast<int>(card.l2Bytes / kShares / (sizeof(kernels::Complex) * shape.length() * shape.lines));
}

int blocksAtOnce(const kernels::Shape& shape, const gpu::DeviceInfo& card) {
  return card.multiprocessors * shape.blocksPerMultiprocessor;
}

int staggerCycles(const Stagger& stagger, const kernels::Plan& plan, const kernels::Shape& shape,
                  const gpu::DeviceInfo& card) {
  // Most of a block's life. Any more only leaves the card idle, however many rounds follow.
  constexpr double kWidestSpread = 17'000;
  const int running = blocksAtOnce(shape, card);
  if (plan.points() <= running * shape.length() * shape.lines) return stagger.oneRoundCycles;
  const double spread = stagger.cyclesPerPoint * plan.points() / card.multiprocessors;
  return static_cast<int>(std::min(spread, kWidestSpread) / running);
}

kernels::Hints passHints(const kernels::Plan& plan, const kernels::Shape& shape, const gpu::DeviceInfo& card,
                         const Variant& variant, const Stagger& stagger, double earlyShare) {
  const int running = blocksAtOnce(shape, card);
  const double factor = variant.unstaggered ? 0 : variant.staggerPercent.value_or(100) / 100.0;
  const double kept = keptShare(plan, card, variant);
  const bool prefetches = kept == 0 && plan.arithmetic.prefetches;
  return {.keptOutputs = static_cast<int>(std::lround(kept * shape.outer)),
          .lookAhead = prefetches ? std::min(running / 2, blocksInSmallShareOfCache(shape, card)) : 0,
          .firstBlocks = running,
          .staggerCycles = static_cast<int>(std::lround(factor * staggerCycles(stagger, plan, shape, card))),
          .earlyBlocks = static_cast<int>(earlyShare * running)};
}

// Two tiles of two columns share their cache lines. Where all blocks run at once they start together anyway,
// and clusters only spread them less evenly over the card.
int tilesInCluster(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  const bool sharesLines = arithmeticOf(plan).hints.clustersTiles && plan.column.lines == 2;
  return sharesLines && plan.tiles() > blocksAtOnce(plan.column, card) ? 2 : 1;
}

}  // namespace

int mailSlotsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr int kGrain = 8;
  const int multiprocessors = std::max(kGrain, (card.multiprocessors + kGrain / 2 - 1) / kGrain * kGrain);
  return std::min(plan.tiles(), multiprocessors * plan.column.blocksPerMultiprocessor);
}

// They lose 2% at the shortest lengths, and up to 5% where a column block has its multiprocessor to itself.
bool gainsByEarlyLoads(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr int kFewestWords = 96 * 1024;
  return plan.arithmetic.sizesTellPass && card.capability >= gpu::kOverlapCapability &&
         plan.words() >= kFewestWords && plan.column.blocksPerMultiprocessor > 1;
}

FusedHints hintsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card, const Variant& variant) {
  // Of the first blocks, where the plan loads early.
  constexpr double kEarlyTiles = 0.5;
  constexpr double kEarlyPairs = 0.34;
  const HintRules& rules = arithmeticOf(plan).hints;
  return {.column = passHints(plan, plan.column, card, variant, rules.column, kEarlyTiles),
          .row = passHints(plan, plan.row, card, variant, rules.row, kEarlyPairs),
          .tilesInCluster = variant.unclustered ? 1 : tilesInCluster(plan, card)};
}

std::vector<Variant> withOtherHints(const kernels::Plan& plan, const gpu::DeviceInfo& card,
                                    const Variant& variant) {
  constexpr int kKeptStep = 25;
  constexpr int kLeastStaggerPercent = 25;
  std::vector<Variant> all;
  const auto changed = [&]() -> Variant& { return all.emplace_back(variant); };
  const double kept = 100 * keptShare(plan, card, variant);
  for (int percent = 0; percent <= 100; percent += kKeptStep) {
    // More than the whole cache cannot be kept.
    const bool fits = (percent - kKeptStep) * dataPerCache(plan, card) < 100;
    if (fits && std::abs(percent - kept) > kKeptStep / 4.0) changed().keptPercent = percent;
  }
  const int stagger = variant.staggerPercent.value_or(100);
  for (const int percent : {stagger / 2, stagger * 2}) {
    if (!variant.unstaggered && percent >= kLeastStaggerPercent && percent <= kMostStaggerPercent)
      changed().staggerPercent = percent;
  }
  changed().unstaggered = !variant.unstaggered;
  if (tilesInCluster(plan, card) > 1 && card.capability >= gpu::kOverlapCapability)
    changed().unclustered = !variant.unclustered;
  return all;
}

}  // namespace culehmer
