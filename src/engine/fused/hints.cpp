// The constants here were fitted on an H100.
#include "engine/fused/hints.h"

#include <algorithm>
#include <cmath>

namespace culehmer {
namespace {

constexpr int kFirstCapabilityThatPrefetches = 90;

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

kernels::Hints passHints(const kernels::Plan& plan, const kernels::Shape& shape, const gpu::DeviceInfo& card,
                         CacheUse use, double staggerCyclesPerPoint) {
  const int running = card.multiprocessors * shape.blocksPerMultiprocessor;
  const int blocks = plan.points() / (shape.length() * shape.lines);
  const double stagger = staggerCyclesPerPoint * plan.points() / card.multiprocessors;
  const bool keeps = use == CacheUse::kKeep;
  return {.keptOutputs = keeps ? static_cast<int>(std::lround(keptShare(plan, card) * shape.outer)) : 0,
          .lookAhead = keeps ? 0 : running / 2,
          .staggerCycles = static_cast<int>(stagger / running),
          .staggeredBlocks = blocks > running && stagger > 0 ? running : 0};
}

}  // namespace

CacheUse usualCacheUse(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  const bool streams = card.capability >= kFirstCapabilityThatPrefetches && dataPerCache(plan, card) > 1;
  return streams ? CacheUse::kStream : CacheUse::kKeep;
}

FusedHints hintsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card, CacheUse use, bool staggered) {
  // The column pass gains more, since a block that starts later finds its carries ready.
  constexpr double kColumnStagger = 0.3;
  constexpr double kRowStagger = 0.15;
  return {.column = passHints(plan, plan.column, card, use, staggered ? kColumnStagger : 0),
          .row = passHints(plan, plan.row, card, use, staggered ? kRowStagger : 0)};
}

}  // namespace culehmer
