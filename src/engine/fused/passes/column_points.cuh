// The outer stage of the column pass, where a tile's points come from the card's memory and go back to it.
#pragma once

#include "engine/fused/passes/column_words.cuh"

namespace culehmer::kernels {

template <Plan P>
class ColumnPoints {
  static constexpr Shape kShape = P.column;
  using Fields = Digits<P.arithmetic>::Fields;

 public:
  DEVICE ColumnPoints(const ColumnArguments<P.arithmetic>& arguments, int tile)
      : arguments_(arguments), tile_(tile) {}

  DEVICE void load() {
    forEachOuterTask([&](int task, int round) INLINED {
      UNROLL for (int m = 0; m < kShape.outer; ++m) points_[round][m] = loadOnce(address(task, m));
    });
    P.prefetchesInBulk() ? prefetchShareOfNeighbours() : prefetchTile();
  }

  template <class Field>
  DEVICE void transformIn() const {
    forEachOuterTask([&](int task, int round) INLINED {
      typename Field::Point x[kShape.outer];
      UNROLL for (int m = 0; m < kShape.outer; ++m) x[m] = partOf<Field>(points_[round][m]);
      dft<Direction::kInverse>(x);
      ColumnTile<P, Field>::storeOuter(task, x);
    });
  }

  // The points are stored with the last field to come out.
  template <class Field>
  DEVICE void transformOut(bool isLast) {
    forEachOuterTask([&](int task, int round) INLINED {
      typename Field::Point x[kShape.outer];
      ColumnTile<P, Field>::loadOuter(task, x);
      dft<Direction::kForward>(x);
      UNROLL for (int m = 0; m < kShape.outer; ++m) {
        partOf<Field>(points_[round][m]) = x[m];
        // The row pass starts with the pairs at both ends of a column.
        const int rank = 2 * m < kShape.outer ? 2 * m : 2 * (kShape.outer - m) - 1;
        if (isLast) storeOnce(address(task, m), points_[round][m], rank < arguments_.hints.keptOutputs);
      }
    });
  }

 private:
  template <class Work>
  static DEVICE void forEachOuterTask(Work work) {
    forEachTask<kShape, kShape.outerTasks()>(work);
  }

  // The rows up to R/2 are the first of their pairs, and the rest run back as the second.
  [[nodiscard]] DEVICE Fields::Point* address(int task, int m) const {
    constexpr int kStride = kShape.outerStride();
    const int offset = task / kShape.lines;
    const int start = m * kStride;
    const bool first = start + kStride <= P.pairs() || (start < P.pairs() && start + offset < P.pairs());
    auto* const line = arguments_.points + (tile_ * P.tileStride() + task % kShape.lines);
    // Each is split into a part that all of the task's points share, and a constant.
    return first ? line + P.startOfPair(offset) + P.startOfPair(start)
                 : line + P.startOfPair(kStride - offset) +
                       (P.startOfPair(P.rows() - start - kStride) + kShape.lines);
  }

  // A few neighbouring tiles lie in one piece in each band, and their blocks share out the bands.
  DEVICE void prefetchShareOfNeighbours() const {
    constexpr int kNeighbours = 4;
    const int ahead = arguments_.hints.lookAhead;
    const int tile = blockIndex() + ahead;
    const int firstTile = tile / kNeighbours * kNeighbours;
    const int band = threadIndex() * kNeighbours + tile % kNeighbours;
    if (ahead == 0 || firstTile + kNeighbours > P.tiles() || band >= P.bands()) return;
    prefetchInBulk(arguments_.points + (band * P.bandStride() + firstTile * P.tileStride()),
                   kNeighbours * P.tileStride());
  }

  // A tile has a few cache lines in each band. The last band holds only one row, and is left out.
  DEVICE void prefetchTile() const {
    constexpr unsigned kLinesInBand = P.tileStride() / kLinePoints;
    const int tile = blockIndex() + arguments_.hints.lookAhead;
    if (arguments_.hints.lookAhead == 0 || tile >= P.tiles()) return;
    forEachTask<kShape, (P.bands() - 1) * kLinesInBand>([&](unsigned line, int) {
      prefetchToL2(arguments_.points + (line / kLinesInBand * P.bandStride() + tile * P.tileStride() +
                                        line % kLinesInBand * kLinePoints));
    });
  }

  const ColumnArguments<P.arithmetic>& arguments_;
  int tile_;
  OuterPoints<kShape, Fields> points_;
};

}  // namespace culehmer::kernels
