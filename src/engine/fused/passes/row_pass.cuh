// The row pass. A block reads rows k and R − k as its two lines, takes their product in each field in turn,
// and writes them back.
#pragma once

#include "engine/dwt/kernels/advance.cuh"
#include "engine/fused/passes/early_loads.cuh"
#include "engine/fused/passes/row_product.cuh"

namespace culehmer::kernels {

template <auto P, RowMode Mode, class Arguments>
class RowPass {
  static constexpr Shape kShape = P.row;
  using Fields = ArithmeticOf<P>::Fields;
  using Point = Fields::Point;
  using Points = OuterPoints<kShape, Fields>;
  static constexpr int kMemoryStride = Plan::startOfPlace(kShape.outerStride());

 public:
  DEVICE explicit RowPass(const Arguments& arguments)
      : arguments_(arguments), early_(arguments.hints, arguments.turns) {
    forEachField<Fields>(
        [&](auto field) INLINED { RowTransform<P, decltype(field)>::startCopyingRoots(arguments.roots); });
    forEachOuterTask([&](int task, int round)
                         INLINED { sources_[round] = firstPoint(arguments.points, task); });
  }

  DEVICE void run() const {
    Points points;
    early_.awaitTurn();
    if constexpr (Mode != RowMode::kFromKept) load(points);
    if constexpr (Mode == RowMode::kMultiply || Mode == RowMode::kFromKept) prefetchFactor();
    awaitCopies();
    syncBlock();
    early_.loadUntilNew(points, [&]() INLINED { load(points); });
    if constexpr (P.arithmetic.prefetches) prefetch();
    forEachField<Fields>([&](auto field) INLINED { this->template multiplyIn<decltype(field)>(points); });
  }

 private:
  template <class Work>
  static DEVICE void forEachOuterTask(Work work) {
    forEachTask<kShape, kShape.outerTasks()>(work);
  }

  DEVICE void load(Points& points) const {
    forEachOuterTask([&](int /*task*/, int round) INLINED {
      const Point* const first = sources_[round];
      UNROLL for (int m = 0; m < kShape.outer; ++m) {
        points[round][m] = loadPoint<P>(first + m * kMemoryStride);
      }
    });
  }

  // The next field needs no barrier first: each thread starts by writing what it has just read.
  template <class Field>
  DEVICE void multiplyIn(Points& points) const {
    using Transform = RowTransform<P, Field>;
    if constexpr (Mode != RowMode::kFromKept)
      forEachOuterTask([&](int task, int round) INLINED { Transform::outerIn(task, points[round]); });
    if (early_.isEarly()) awaitPreviousKernel();
    RowProduct<P, Mode, Field>::middleAndInner(arguments_);
    early_.announce();
    if constexpr (Mode == RowMode::kKeep) {
      syncBlock();
    } else {
      forEachOuterTask([&](int task, int round) INLINED {
        constexpr bool kIsLast = kIsSame<Field, typename Fields::Last>;
        if (kIsLast) keepRoundsInOrder();
        Point* const first = firstPoint(results(), task);
        Transform::outerOut(task, [&](int m, auto part) INLINED {
          Point& point = points[round][m];
          partOf<Field>(point) = part;
          if (kIsLast) storePoint<P>(first + m * kMemoryStride, point, m < arguments_.hints.keptOutputs);
        });
      });
    }
  }

  // Otherwise the compiler puts one round's stores behind the next round's arithmetic, which costs 1% at
  // 3072K. It moves none across a warp's barrier. That needs every lane of the warp to have a task.
  static DEVICE void keepRoundsInOrder() {
    if constexpr (kShape.outerTasks() > kShape.threads && kShape.outerTasks() % kWarp == 0) syncWarp();
  }

  [[nodiscard]] DEVICE Point* results() const {
    if constexpr (Mode == RowMode::kSquare) {
      return arguments_.points;
    } else {
      return arguments_.results;
    }
  }

  [[nodiscard]] DEVICE Point* firstPoint(Point* points, unsigned task) const {
    return points + (P.startOfPair(pair_) + Plan::startOfPlace(task / 2) + Plan::startOfRow(task % 2 != 0));
  }

  // One pair lies in scattered pieces, but a band lies in one, which its blocks share out.
  DEVICE void prefetch() const {
    constexpr int kShare = P.bandStride() / Plan::kBand;
    const int ahead = arguments_.hints.lookAhead;
    if (ahead == 0 || pair_ + ahead >= P.pairs() - 1) return;
    if (threadIndex() == 0) prefetchInBulk(arguments_.points + (pair_ + ahead) * kShare, kShare);
  }

  // The inner stage has few registers to spare for loads that take long.
  DEVICE void prefetchFactor() const {
    if (arguments_.factor == nullptr) return;
    forEachTask<kShape, P.columns() / Plan::kLinePlaces>([&](int line, int) {
      prefetchToL2(arguments_.factor + (P.startOfPair(pair_) + Plan::startOfPlace(line * Plan::kLinePlaces)));
    });
  }

  const Arguments& arguments_;
  EarlyLoads<P, Pass::kRow, Mode == RowMode::kSquare> early_;
  int pair_ = blockIndex();
  const Point* sources_[roundsFor(kShape, kShape.outerTasks())];  // found while the kernel ahead still runs
};

// One block for each pair, and one more for the bookkeeping unless the host does that.
template <auto P, RowMode Mode, class Arguments>
DEVICE void rowPass(const Arguments& arguments) {
  if (blockIndex() == P.pairs()) {
    awaitPreviousKernel();
    if (threadIndex() < kWarp) {
      advance(*arguments.state, arguments.hasChecksums);
      if constexpr (P.triples) chooseMultiplier(*arguments.state);
    }
    return;
  }
  RowPass<P, Mode, Arguments>(arguments).run();
}

}  // namespace culehmer::kernels
