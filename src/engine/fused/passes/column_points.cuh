// The outer stage of the column pass, where a tile's points come from the card's memory and go back to it.
#pragma once

#include "engine/fused/passes/column_rows.cuh"
#include "engine/fused/passes/column_words.cuh"
#include "engine/fused/passes/early_loads.cuh"

namespace culehmer::kernels {

template <auto P>
class ColumnPoints {
  static constexpr Shape kShape = P.column;
  using Fields = ArithmeticOf<P>::Fields;

 public:
  DEVICE ColumnPoints(const ColumnArguments<ArithmeticOf<P>>& arguments, int tile)
      : arguments_(arguments), tile_(tile) {
    forEachOuterTask([&](int task, int round) INLINED { rows_[round] = rowsOf(task); });
  }

  template <class Early>
  DEVICE void load(const Early& early) {
    loadAll();
    if constexpr (P.arithmetic.prefetches) prefetch();
    early.loadUntilNew(points_, [&]() INLINED { loadAll(); });
  }

  template <class Field>
  DEVICE void transformIn() const {
    forEachOuterTask([&](int /*task*/, int round) INLINED {
      typename Field::Point x[kShape.outer];
      UNROLL for (int m = 0; m < kShape.outer; ++m) {
        x[m] = swapped(partOf<Field>(points_[round][m]), TaskRows<P>::isLate(m));
      }
      dft<Direction::kInverse>(x);
      ColumnTile<P, Field>::storeOuter(rows_[round].outerTask(), x);
    });
  }

  // The points are stored with the last field to come out.
  template <class Field>
  DEVICE void transformOut(bool isLast) {
    forEachOuterTask([&](int task, int round) INLINED {
      typename Field::Point x[kShape.outer];
      const TaskRows<P> rows = rowsOf(task);
      ColumnTile<P, Field>::loadOuter(rows.outerTask(), x);
      dft<Direction::kForward>(x);
      UNROLL for (int m = 0; m < kShape.outer; ++m) {
        partOf<Field>(points_[round][m]) = swapped(x[m], TaskRows<P>::isLate(m));
        if (isLast) store(rows, m, points_[round][m]);
      }
    });
  }

 private:
  template <class Work>
  static DEVICE void forEachOuterTask(Work work) {
    forEachTask<kShape, kShape.outerTasks()>(work);
  }

  DEVICE void loadAll() {
    forEachOuterTask([&](int /*task*/, int round) INLINED {
      UNROLL for (int m = 0; m < kShape.outer; ++m) points_[round][m] = loadPoint<P>(rows_[round].address(m));
    });
  }

  [[nodiscard]] DEVICE TaskRows<P> rowsOf(int task) const {
    return TaskRows<P>(arguments_.points, arguments_.rowOrigin, tile_, task);
  }

  DEVICE void store(const TaskRows<P>& rows, int m, Fields::Point point) const {
    // The row pass starts with the pairs at both ends of a column.
    const int rank = 2 * m < kShape.outer ? 2 * m : 2 * (kShape.outer - m) - 1;
    const bool keeps = rank < arguments_.hints.keptOutputs;
    storePoint<P>(rows.address(m), point, keeps);
    if (!rows.isOwnMirror(m)) return;
    forEachField<Fields>([&](auto field) INLINED {
      auto& part = partOf<decltype(field)>(point);
      part = swapped(part);
    });
    storePoint<P>(rows.mirrorAddress(m), point, keeps);
  }

  // A few neighbouring tiles lie in one piece in each band, and their blocks share out the bands. The last
  // band holds only one pair, and is left out.
  DEVICE void prefetch() const {
    constexpr unsigned kNeighbours = 4;
    constexpr unsigned kPlaces = kNeighbours * kShape.lines;
    constexpr int kPiece = Plan::startOfPlace(kPlaces);
    const int tile = blockIndex() + arguments_.hints.lookAhead;
    const unsigned place = P.placeOfColumn(tile * kShape.lines, arguments_.rowOrigin);
    if (arguments_.hints.lookAhead == 0 || tile >= P.tiles()) return;
    if (P.columns() % kPlaces != 0 && place / kPlaces == P.columns() / kPlaces) return;
    constexpr unsigned kBands = P.bands() - 1;
    constexpr int kMostBands = (kBands + kNeighbours - 1) / kNeighbours;
    forEachTask<kShape, kMostBands>([&](unsigned request, int) {
      const unsigned band = request * kNeighbours + place % kPlaces / kShape.lines;
      if (kBands % kNeighbours != 0 && band >= kBands) return;
      prefetchInBulk(arguments_.points + (band * P.bandStride() + place / kPlaces * kPiece), kPiece);
    });
  }

  const ColumnArguments<ArithmeticOf<P>>& arguments_;
  int tile_;
  TaskRows<P> rows_[roundsFor(kShape, kShape.outerTasks())];
  OuterPoints<kShape, Fields> points_;
};

}  // namespace culehmer::kernels
