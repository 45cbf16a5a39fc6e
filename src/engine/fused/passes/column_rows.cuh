// Which rows an outer task of the column pass takes, and where they lie in the card's memory.
//
// Rows k and −k lie together, and the memory serves eight lanes at a time. So lanes go in twins: where one
// takes the rows d + m · outerStride, the other takes their mirrors, in the same order.
//
// The second row of each pair is stored swapped. Both twins swap their later points, so that the one has all
// of its points as they are, and the other all swapped. Swapping turns a DFT round, and so does taking the
// mirrors. The twin's outputs are thus in the usual order, and only swapped, which the next stage undoes.
#pragma once

#include "engine/fused/passes/tile.cuh"

namespace culehmer::kernels {

template <auto P>
class TaskRows {
  static constexpr Shape kShape = P.column;
  static constexpr unsigned kStride = kShape.outerStride();
  static constexpr bool kIsCoprime = kShape.hasOddOuter();  // see Plan::frequencyOf
  using Point = ArithmeticOf<P>::Fields::Point;

 public:
  TaskRows() = default;

  // Row 0 is its own mirror, so its twin takes the rows that would be left over. No place lies more than
  // origin() before that of row 0, or as far on as the next stride, so the last few tasks wrap round. With
  // coprime stages they keep their rows, and otherwise they take them as mirrors.
  DEVICE TaskRows(Point* points, unsigned rowOrigin, unsigned tile, unsigned task) {
    const unsigned line = task % kShape.lines;
    const unsigned distance = distanceOf(task / (2 * kShape.lines));
    const bool isTwin = task / kShape.lines % 2 != 0;
    // With && and || there would be branches, across which the compiler does not share this work.
    // NOLINTBEGIN(readability-implicit-bool-conversion,readability-avoid-nested-conditional-operator)
    const bool isLeftOver = isTwin & (distance == 0);
    const bool wraps = !kIsCoprime & !isTwin & (distance >= kStride - kShape.origin());
    const unsigned d = wraps ? kStride - distance : isLeftOver ? kStride / 2 : distance;
    const bool isMirror = isTwin | wraps;
    // NOLINTEND(readability-implicit-bool-conversion,readability-avoid-nested-conditional-operator)
    const unsigned place = isMirror ? kShape.origin() - d : kShape.origin() + d;
    outer_ = {kIsCoprime ? place % kStride : place, line};
    hasOwnMirrors_ = (kIsCoprime ? distance : d) == 0;

    // Up to R/2, row k is the first of pair k, and after that the second of pair R − k.
    // With coprime stages, the left-over rows m and −m make a pair, as those of row 0's task do.
    const unsigned lastPair = kIsCoprime && isLeftOver ? kStride + d : kStride - d;
    Point* const column = points + Plan::startOfPlace(P.placeOfColumn(tile * kShape.lines + line, rowOrigin));
    early_ = column + (P.startOfPair(d) + Plan::startOfRow(isMirror));
    late_ = column + (P.startOfPair(lastPair) + Plan::startOfRow(!isMirror));
    toOtherRow_ = Plan::startOfRow(!isMirror) - Plan::startOfRow(isMirror);
  }

  [[nodiscard]] DEVICE OuterTask outerTask() const { return outer_; }

  static constexpr bool isLate(int m) { return 2 * m >= kShape.outer; }

  [[nodiscard]] DEVICE Point* address(int m) const {
    return isLate(m) ? late_ + step(kShape.outer - 1 - m) : early_ + step(m);
  }

  // Two rows are their own mirrors. Each is stored as both rows of its pair.
  [[nodiscard]] DEVICE bool isOwnMirror(int m) const { return 2 * m % kShape.outer == 0 && hasOwnMirrors_; }

  [[nodiscard]] DEVICE Point* mirrorAddress(int m) const {
    return address(m) + (isLate(m) ? -toOtherRow_ : toOtherRow_);
  }

 private:
  static constexpr int step(int m) { return P.startOfPair(m * kStride); }

  // With two lines, eight lanes are two sets of twins. They fall in different banks of shared memory if they
  // are one group apart.
  static DEVICE unsigned distanceOf(unsigned twins) {
    constexpr unsigned kInner = kShape.inner;
    constexpr unsigned kLeftOver = kStride / 2 % (2 * kInner);
    if (kShape.lines != 2 || (kLeftOver != 0 && twins >= kStride / 2 - kLeftOver)) return twins;
    return twins / (2 * kInner) * 2 * kInner + twins % 2 * kInner + twins / 2 % kInner;
  }

  OuterTask outer_;
  Point *early_, *late_;
  int toOtherRow_;  // of an early point's pair
  bool hasOwnMirrors_;
};

}  // namespace culehmer::kernels
