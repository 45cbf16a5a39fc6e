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

// What is fetched ahead must still be in the cache when its block starts.
int blocksInSmallShareOfCache(const kernels::Shape& shape, const gpu::DeviceInfo& card) {
  constexpr std::size_t kShares = 4;
  return static_cast<int>(card.l2Bytes / kShares / (sizeof(kernels::Complex) * shape.length() * shape.lines));
}

struct Stagger {
  double cyclesPerPoint;  // of a multiprocessor's share of the pass
  int longPassRounds;     // a pass in which each place takes more blocks in turn than this is long
};

// The time over which the first blocks start. A long pass repays spreading them over half of a block's life.
double staggerCycles(Stagger stagger, double pointsPerMultiprocessor, double rounds) {
  constexpr double kHalfLife = 13'000;
  if (rounds <= 1 || stagger.cyclesPerPoint == 0) return 0;
  return std::max(stagger.cyclesPerPoint * pointsPerMultiprocessor,
                  rounds > stagger.longPassRounds ? kHalfLife : 0);
}

kernels::Hints passHints(const kernels::Plan& plan, const kernels::Shape& shape, const gpu::DeviceInfo& card,
                         CacheUse use, Stagger staggering) {
  const int running = card.multiprocessors * shape.blocksPerMultiprocessor;
  const double blocks = static_cast<double>(plan.points()) / (shape.length() * shape.lines);
  const double stagger =
      staggerCycles(staggering, static_cast<double>(plan.points()) / card.multiprocessors, blocks / running);
  const bool keeps = use == CacheUse::kKeep;
  return {.keptOutputs = keeps ? static_cast<int>(std::lround(keptShare(plan, card) * shape.outer)) : 0,
          .lookAhead = keeps ? 0 : std::min(running / 2, blocksInSmallShareOfCache(shape, card)),
          .staggerCycles = static_cast<int>(stagger / running),
          .staggeredBlocks = stagger > 0 ? running : 0};
}

}  // namespace

int mailSlotsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr int kGrain = 8;
  const int multiprocessors = std::max(kGrain, (card.multiprocessors + kGrain / 2 - 1) / kGrain * kGrain);
  return std::min(plan.tiles(), multiprocessors * plan.column.blocksPerMultiprocessor);
}

CacheUse usualCacheUse(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr double kMostWorthKeeping = 0.85;
  constexpr int kFirstCapabilityWithBulk = 90;
  const bool canPrefetch = !plan.prefetchesInBulk() || card.capability >= kFirstCapabilityWithBulk;
  return canPrefetch && dataPerCache(plan, card) > kMostWorthKeeping ? CacheUse::kStream : CacheUse::kKeep;
}

FusedHints hintsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card, CacheUse use, bool staggered) {
  // The column pass gains more, since a block that starts later finds its carries ready.
  constexpr Stagger kColumnStagger{0.3, 2};
  constexpr Stagger kRowStagger{0.15, 3};
  return {.column = passHints(plan, plan.column, card, use, staggered ? kColumnStagger : Stagger()),
          .row = passHints(plan, plan.row, card, use, staggered ? kRowStagger : Stagger())};
}

}  // namespace culehmer
