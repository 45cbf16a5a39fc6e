// Which rows an outer task of the column pass takes, and where they lie in the card's memory.
//
// Rows k and −k lie together, and the memory serves eight lanes at a time. So lanes go in twins: where one
// takes the rows d + m · outerStride, the other takes their mirrors, in the same order.
#pragma once

#include "engine/fused/passes/tile.cuh"

namespace culehmer::kernels {

template <Plan P>
class TaskRows {
  static constexpr Shape kShape = P.column;
  static constexpr unsigned kStride = kShape.outerStride();
  static constexpr int kMiddle = kShape.outer / 2;
  using Point = Digits<P.arithmetic>::Fields::Point;

 public:
  TaskRows() = default;

  // Row 0 is its own mirror, so its twin takes the rows that would be left over. No row may start more than
  // origin() before row 0, or as far as the next stride does, so the last few tasks wrap round.
  DEVICE TaskRows(Point* points, unsigned tile, unsigned task) {
    const unsigned line = task % kShape.lines;
    const unsigned distance = distanceOf(task / (2 * kShape.lines));
    const bool isTwin = task / kShape.lines % 2 != 0;
    // With && and || there would be branches, across which the compiler does not share this work.
    // NOLINTBEGIN(readability-implicit-bool-conversion,readability-avoid-nested-conditional-operator)
    const bool wraps = !isTwin & (distance >= kStride - kShape.origin());
    const unsigned d = wraps ? kStride - distance : (isTwin & (distance == 0)) ? kStride / 2 : distance;
    const bool isMirror = isTwin | wraps;
    // NOLINTEND(readability-implicit-bool-conversion,readability-avoid-nested-conditional-operator)
    outer_ = {isMirror ? kShape.origin() - d : kShape.origin() + d, line, isMirror};

    // Up to R/2, row k is the first of pair k, and after that the second of pair R − k.
    const int early = P.startOfPair(d) + Plan::startOfRow(isMirror);
    const int late = P.startOfPair(kStride - d) + Plan::startOfRow(!isMirror);
    const bool middleIsEarly = kMiddle * kStride + d + static_cast<unsigned>(isMirror) <= P.rows() / 2;
    Point* const column = points + Plan::startOfPlace(P.placeOfColumn(tile * kShape.lines + line));
    early_ = column + early;
    late_ = column + late;
    middle_ = column + (middleIsEarly ? early + earlyStep(kMiddle) : late + lateStep(kMiddle));
  }

  [[nodiscard]] DEVICE OuterTask outerTask() const { return outer_; }

  [[nodiscard]] DEVICE Point* address(int m) const {
    if (m == kMiddle) return middle_;
    return m < kMiddle ? early_ + earlyStep(m) : late_ + lateStep(m);
  }

 private:
  static constexpr int earlyStep(int m) { return P.startOfPair(m * kStride); }
  static constexpr int lateStep(int m) { return earlyStep(kShape.outer - 1 - m); }

  // With two lines, eight lanes are two sets of twins. They fall in different banks of shared memory if they
  // are one group apart.
  static DEVICE unsigned distanceOf(unsigned twins) {
    constexpr unsigned kInner = kShape.inner;
    constexpr unsigned kLeftOver = kStride / 2 % (2 * kInner);
    if (kShape.lines != 2 || (kLeftOver != 0 && twins >= kStride / 2 - kLeftOver)) return twins;
    return twins / (2 * kInner) * 2 * kInner + twins % 2 * kInner + twins / 2 % kInner;
  }

  OuterTask outer_;
  Point *early_, *middle_, *late_;
};

}  // namespace culehmer::kernels
