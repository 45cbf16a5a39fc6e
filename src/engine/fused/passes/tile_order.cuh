// Where the column pass departs from the order of points that tile.cuh describes. Both departures save
// arithmetic, and nearly all of them is settled when the kernel is compiled.
#pragma once

#include "engine/fused/fields/fields.cuh"
#include "engine/fused/passes/shape.cuh"

namespace culehmer::kernels {

template <Shape S, Direction In>
struct TileOrder {
  static constexpr bool kIsColumn = In == Direction::kInverse;

  // With coprime stages (see Plan::frequencyOf), the outer stage's output is the index j modulo `outer`, and
  // what is left is a plain transform, which gives j modulo outerStride().
  static constexpr bool kIsCoprime = kIsColumn && S.hasOddOuter();

  // An inner task keeps its first point, so it takes the middle stage's output with that remainder.
  static constexpr unsigned groupOf(unsigned task) {
    constexpr unsigned kMiddle = S.middle();
    return kIsCoprime ? task / kMiddle * kMiddle + S.firstPoint(task) % kMiddle : task;
  }

  // Likewise, its point j is this output of its DFT.
  static constexpr int innerOutput(int j) { return kIsCoprime ? j * S.outer % S.inner : j; }

  // Whether input i of an upper task is swapped in the outer stage, as the points of mirrored rows are: see
  // TaskRows. Those have the places before the origin, but for the ones that have wrapped round in a coprime
  // tile. `halfGroups` is how far the task's places lie from the first with their digit.
  static constexpr bool isSwapped(int i, unsigned halfGroups) {
    if (!kIsColumn) return false;
    const bool restIsNegative = halfGroups <= S.lower / 2 * 2U;
    if (i == 0) return restIsNegative;
    return kIsCoprime && 2 * i == S.upper ? !restIsNegative : 2 * i >= S.upper;
  }
};

}  // namespace culehmer::kernels
