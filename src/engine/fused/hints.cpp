#include "engine/fused/hints.h"

#include <algorithm>
#include <cmath>

namespace culehmer {
namespace {

// Data up to this share of the cache's size is all kept, and beyond it less and less, as more streams past.
constexpr double kUsableCache = 0.45;

kernels::Hints hintsFor(const kernels::Shape& shape, double dataPerCache, const gpu::DeviceInfo& card) {
  // A block that has its multiprocessor to itself has no other to cover its wait for memory.
  if (shape.blocksPerMultiprocessor == 1 && dataPerCache > 1) {
    return {.keptOutputs = 0, .lookAhead = card.multiprocessors, .staggerCycles = 0, .staggeredBlocks = 0};
  }
  const double share = std::min(1.0, std::pow(kUsableCache / dataPerCache, 1.6));
  return {.keptOutputs = static_cast<int>(std::lround(share * shape.outer)),
          .lookAhead = 0,
          .staggerCycles = 0,
          .staggeredBlocks = 0};
}

}  // namespace

FusedHints hintsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  const double dataPerCache =
      static_cast<double>(plan.words()) * sizeof(double) / static_cast<double>(card.l2Bytes);
  return {.column = hintsFor(plan.column, dataPerCache, card), .row = hintsFor(plan.row, dataPerCache, card)};
}

}  // namespace culehmer
