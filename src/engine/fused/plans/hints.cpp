// The constants here were fitted on an H100.
#include "engine/fused/plans/hints.h"

#include <algorithm>
#include <cmath>

namespace culehmer {
namespace {

double dataPerCache(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  return static_cast<double>(plan.words()) * sizeof(double) / static_cast<double>(card.l2Bytes);
}

// Data that fills under half of the cache is all kept. The more streams past, the less room is left for
// keeping.
double keptShare(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr double kUsable = 0.45;
  constexpr double kFalloff = 1.6;
  return std::min(1.0, std::pow(kUsable / dataPerCache(plan, card), kFalloff));
}

struct CacheUse {
  bool keeps;       // what the next pass reads first
  bool prefetches;  // the data of a later block
};

bool usuallyKeeps(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr double kMostWorthKeeping = 0.85;
  constexpr int kFirstCapabilityWithBulk = 90;
  const bool lacksItsPrefetch =
      plan.arithmetic.prefetchesInBulk && card.capability < kFirstCapabilityWithBulk;
  return lacksItsPrefetch || dataPerCache(plan, card) <= kMostWorthKeeping;
}

// What is fetched ahead must still be in the cache when its block starts.
int blocksInSmallShareOfCache(const kernels::Shape& shape, const gpu::DeviceInfo& card) {
  constexpr std::size_t kShares = 4;
  return static_cast<int>(card.l2Bytes / kShares / (sizeof(kernels::Complex) * shape.length() * shape.lines));
}

// How far apart the first blocks start. A round is as many blocks as the card runs at once.
struct Stagger {
  int oneRoundCycles = 0;     // from block to block, where all run at once
  double cyclesPerPoint = 0;  // of a multiprocessor's share of the pass
  int longPassRounds = 0;
  double longPassCycles = 0;      // the least from the first block to the last, with more rounds than that
  double loneCyclesPerPoint = 0;  // the same for each point of a block that has its multiprocessor to itself
  double crowdedShare = 1;        // of cyclesPerPoint
  double earlyShare = 0;          // of the first blocks, where the plan loads early
  double earlyFactor = 1;         // on the cycles, likewise
};

// So many blocks on a multiprocessor soon take turns by themselves.
bool isCrowded(const kernels::Plan& plan, const kernels::Shape& shape) {
  constexpr int kCrowd = 4;
  return plan.arithmetic.crowdsTakeTurns && shape.blocksPerMultiprocessor >= kCrowd;
}

// A long pass repays spreading them over half of a block's life, and a lone row block over all of it. The
// column pass gains more from each point, since a block that starts later finds its carries ready.
constexpr Stagger kColumnStagger{.oneRoundCycles = 2,
                                 .cyclesPerPoint = 0.3,
                                 .longPassRounds = 2,
                                 .longPassCycles = 13'000,
                                 .earlyShare = 0.5};
constexpr Stagger kRowStagger{.oneRoundCycles = 3,
                              .cyclesPerPoint = 0.15,
                              .longPassRounds = 3,
                              .longPassCycles = 13'000,
                              .loneCyclesPerPoint = 3.4,
                              .crowdedShare = 0.4,
                              .earlyShare = 0.34,
                              .earlyFactor = 1.4};

int blocksAtOnce(const kernels::Shape& shape, const gpu::DeviceInfo& card) {
  return card.multiprocessors * shape.blocksPerMultiprocessor;
}

int staggerCycles(const Stagger& stagger, const kernels::Plan& plan, const kernels::Shape& shape,
                  const gpu::DeviceInfo& card) {
  const int running = blocksAtOnce(shape, card);
  const int blocks = plan.points() / (shape.length() * shape.lines);
  if (blocks <= running) return stagger.oneRoundCycles;
  const double share = isCrowded(plan, shape) ? stagger.crowdedShare : 1;
  const double forPoints = share * stagger.cyclesPerPoint * plan.points() / card.multiprocessors;
  const double ifAlone = stagger.loneCyclesPerPoint * shape.length() * shape.lines;
  const double ifLong = std::max(stagger.longPassCycles, shape.blocksPerMultiprocessor == 1 ? ifAlone : 0);
  return static_cast<int>(std::max(forPoints, blocks > stagger.longPassRounds * running ? ifLong : 0) /
                          running);
}

kernels::Hints passHints(const kernels::Plan& plan, const kernels::Shape& shape, const gpu::DeviceInfo& card,
                         CacheUse use, const Stagger& stagger) {
  const int running = blocksAtOnce(shape, card);
  const double factor = plan.loadsEarly ? stagger.earlyFactor : 1;
  return {.keptOutputs = use.keeps ? static_cast<int>(std::lround(keptShare(plan, card) * shape.outer)) : 0,
          .lookAhead = use.prefetches ? std::min(running / 2, blocksInSmallShareOfCache(shape, card)) : 0,
          .firstBlocks = running,
          .staggerCycles = static_cast<int>(std::lround(factor * staggerCycles(stagger, plan, shape, card))),
          .earlyBlocks = static_cast<int>(stagger.earlyShare * running)};
}

// Two tiles of two columns share their cache lines. Where all blocks run at once they start together anyway,
// and clusters only spread them less evenly over the card.
int tilesInCluster(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  const bool sharesLines = plan.arithmetic.clustersTiles && plan.column.lines == 2;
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
  const bool keeps = usuallyKeeps(plan, card) != variant.otherCacheUse;
  // Fetching ahead line by line made the hybrid up to 6% slower.
  const CacheUse use{.keeps = keeps,
                     .prefetches = (!keeps && plan.arithmetic.prefetchesInBulk) != variant.otherPrefetch};
  return {.column = passHints(plan, plan.column, card, use, variant.unstaggered ? Stagger() : kColumnStagger),
          .row = passHints(plan, plan.row, card, use, variant.unstaggered ? Stagger() : kRowStagger),
          .tilesInCluster = tilesInCluster(plan, card)};
}

}  // namespace culehmer
