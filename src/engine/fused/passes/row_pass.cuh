// The row pass: finishes the forward transform, takes the product, and starts the inverse transform.
//
// A block takes row k and the conjugate of row R − k as its two lines. The same transform, twisted by k, then
// brings each frequency and its mirror to the same thread.
#pragma once

#include "engine/dwt/kernels/advance.cuh"
#include "engine/dwt/kernels/mirror_pair.cuh"
#include "engine/fused/passes/tile.cuh"

namespace culehmer::kernels {

// Column c of row k needs the twiddle w^(ck). It is split among the stages by the digits of c, which costs
// the later two nothing: it only nudges the twiddles that they have anyway.
template <Shape S>
struct RowTwist {
  Complex outerRoots[S.outer];
  Complex middleNudges[S.middle];
  Complex turnNudges[S.turn];
};

template <Plan P, RowMode Mode>
class RowPass {
  static constexpr Shape kShape = P.row;
  using RowTile = Tile<kShape, Direction::kForward>;
  using TurnPoints = RowTile::TurnPoints;
  static constexpr int kColumns = P.column.lines;
  static constexpr int kMemoryStride = RowTile::kOuterStride / kColumns * P.tileStride();
  static_assert(kShape.lines == 2 && RowTile::kOuterStride % kColumns == 0 && P.rows() % 2 == 0);

 public:
  DEVICE explicit RowPass(const RowArguments& arguments) : arguments_(arguments), tile_(arguments.roots) {
    RowTile::template forEachTask<kShape.blockEntries()>([&](int entry, int) {
      startCopy(tile_.blockTable() + entry, arguments.twists + pair_ * kShape.blockEntries() + entry);
    });
  }

  DEVICE void run() const {
    outerIn();
    nudgeMiddleRoots();
    tile_.middleIn();
    RowTile::template forEachTask<kShape.turnTasks()>([&](int task, int) { turn(task); });
    if constexpr (Mode != RowMode::kKeepFactor) {
      tile_.middleOut();
      outerOut();
    }
  }

 private:
  [[nodiscard]] DEVICE const RowTwist<kShape>& twist() const {
    return *reinterpret_cast<const RowTwist<kShape>*>(tile_.blockTable());
  }

  // Rows 0 and R/2 are their own mirrors: both lines read the one row, and the first writes it.
  [[nodiscard]] DEVICE bool hasOwnRow(int task) const {
    return task % 2 == 0 || (pair_ != 0 && pair_ != P.pairs() - 1);
  }

  [[nodiscard]] DEVICE Complex* firstPoint(int task) const {
    const int column = task / 2;
    const int side = hasOwnRow(task) ? task % 2 : 0;
    return arguments_.points +
           (column / kColumns * P.tileStride() + P.startOfPair(pair_) + side * kColumns + column % kColumns);
  }

  static DEVICE Complex conjugateSecondLine(int task, Complex z) {
    return {z.re, doubleFromBits(bitsOf(z.im) ^ (static_cast<long long>(task) << 63))};
  }

  DEVICE void outerIn() const {
    typename RowTile::Arrivals arrivals;
    RowTile::template forEachTask<kShape.outerTasks()>([&](int task, int round) {
      const Complex* const first = firstPoint(task);
      UNROLL for (int m = 0; m < kShape.outer; ++m) arrivals[round][m] = loadOnce(first + m * kMemoryStride);
    });
    prefetch();
    awaitCopies();
    syncBlock();
    RowTile::template forEachTask<kShape.outerTasks()>([&](int task, int round) {
      auto& x = arrivals[round];
      UNROLL for (int m = 0; m < kShape.outer; ++m) x[m] = conjugateSecondLine(task, x[m]);
      tile_.outerIn(task, x, twist().outerRoots);
    });
  }

  // One pair lies in scattered pieces, but a band lies in one, which its blocks share out.
  DEVICE void prefetch() const {
    constexpr int kShare = P.bandStride() / Plan::kBand;
    const int ahead = arguments_.hints.lookAhead;
    if (ahead == 0 || threadIndex() != 0 || pair_ + ahead >= P.pairs() - 1) return;
    prefetchToL2(arguments_.points + (pair_ + ahead) * kShare, kShare);
  }

  DEVICE void outerOut() const {
    RowTile::template forEachTask<kShape.outerTasks()>([&](int task, int) {
      if (!hasOwnRow(task)) return;
      typename RowTile::OuterPoints x;
      tile_.outerOut(task, x);
      Complex* const first = firstPoint(task);
      UNROLL for (int m = 0; m < kShape.outer; ++m) {
        const Complex point = m == 0 ? x[m] : x[m] * conjugate(twist().outerRoots[m]);
        storeOnce(first + m * kMemoryStride, conjugateSecondLine(task, point),
                  m < arguments_.hints.keptOutputs);
      }
    });
  }

  DEVICE void nudgeMiddleRoots() const {
    RowTile::template forEachTask<kShape.turnTasks()>([&](int entry, int) {
      Complex& root = tile_.middleRoots()[entry];
      root = nudged(root, twist().middleNudges[entry / kShape.outer]);
    });
  }

  DEVICE void turn(int task) const {
    TurnPoints roots;
    tile_.loadTurnRoots(task, roots);
    UNROLL for (int m = 1; m < kShape.turn; ++m) roots[m] = nudged(roots[m], twist().turnNudges[m]);
    TurnPoints a;
    TurnPoints b;
    tile_.turnIn(task, 0, roots, a);
    tile_.turnIn(task, 1, roots, b);
    // The first twiddle is w to the power of the task's lowest frequency.
    const Complex quarterRoot = roots[1] * 0.25;
    UNROLL for (int j = 0; j < kShape.turn; ++j) {
      const Term root = rotate<kShape.turn, Direction::kForward>({quarterRoot}, j);
      product(task, j, a[j], b[j], mirrorFactor(root.value()));
    }
    if constexpr (Mode != RowMode::kKeepFactor) {
      tile_.turnOut(task, 0, roots, a);
      tile_.turnOut(task, 1, roots, b);
    }
  }

  DEVICE void product(int task, int j, Complex& a, Complex& b, Complex factor) const {
    if constexpr (Mode == RowMode::kSquare) {
      squarePair(a, b, factor);
    } else {
      Complex* const keptA = arguments_.factor + (2 * pair_ * P.columns() + j * kShape.turnTasks() + task);
      Complex* const keptB = keptA + P.columns();
      if constexpr (Mode == RowMode::kKeepFactor) {
        *keptA = a;
        *keptB = b;
      } else {
        multiplyPair(a, b, *keptA, *keptB, factor);
      }
    }
  }

  const RowArguments& arguments_;
  int pair_ = blockIndex();
  RowTile tile_;
};

// One block for each pair, and one more for the bookkeeping.
template <Plan P, RowMode Mode>
DEVICE void rowPass(const RowArguments& arguments) {
  if (blockIndex() == P.pairs()) {
    awaitPreviousKernel();
    if (Mode != RowMode::kKeepFactor && threadIndex() == 0) advance(*arguments.state);
    return;
  }
  const RowPass<P, Mode> pass(arguments);
  awaitPreviousKernel();
  stagger(arguments.hints);
  pass.run();
}

}  // namespace culehmer::kernels
