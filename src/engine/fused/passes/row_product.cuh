// What the row pass does in one field: it finishes the forward transform, takes the product, and starts the
// inverse transform.
//
// With R rows of C columns, and w the root of unity for all RC points, the column pass has left Y(k, c) in
// row k. The spectrum at frequency k + Rj is then Σ over c of Y(k, c) · w^(ck) · w(C)^(cj): a transform of
// the row, twisted by k. The same sum over the conjugate of row R − k gives the mirror of that frequency, and
// in the same thread.
#pragma once

#include "engine/dwt/kernels/mirror_pair.cuh"
#include "engine/fused/passes/tile.cuh"

namespace culehmer::kernels {

template <Plan P>
struct RowMemory {
  using Fields = Digits<P.arithmetic>::Fields;

  // The twist w^(ck) is split among the stages by the digits of c, which costs the later ones no further
  // product for each point: it only nudges the twiddles that they have anyway.
  template <class Field>
  struct RowTwist {
    struct {
      Field::Root outerRoots[P.row.outer];
      Field::Root upperNudges[P.row.upper];
      Field::Root lowerNudges[P.row.lower];
      Field::Root innerNudges[P.row.inner];
    } sets[rootSets<Field>(P.columns())];
  };

  TileMemory<P.row, Fields> tile;
  Fields::template Each<RowTwist> twists;
};

template <Plan P, RowMode Mode, class Field>
class RowProduct {
  static constexpr Shape kShape = P.row;
  static constexpr Direction kIn = Direction::kForward;
  static constexpr Direction kOut = Direction::kInverse;
  using Fields = Digits<P.arithmetic>::Fields;
  using RowTile = Tile<Field, Fields, kShape, kIn>;
  using Point = Field::Point;
  using Arguments = RowArguments<P.arithmetic>;
  static_assert(sizeof(RowMemory<P>) <= P.sharedBytes(kShape));

 public:
  static DEVICE void startCopyingRoots(const RootTables<Field>& tables) {
    constexpr int kEntries = RowTile::kRootSets * kShape.blockEntries();
    RowTile::startCopyingRoots(tables);
    startCopies<kShape, kEntries>(twist(kIn).outerRoots, tables.twists + blockIndex() * kEntries);
  }

  static DEVICE void outerIn(int task, const Fields::Point (&points)[kShape.outer]) {
    Point x[kShape.outer];
    UNROLL for (int m = 0; m < kShape.outer; ++m) x[m] = conjugateLooseIf(task % 2, partOf<Field>(points[m]));
    twiddleThenDft<kIn>(x, [](int m) { return twist(kIn).outerRoots[m]; });
    RowTile::storeOuter(task, x);
  }

  // From the outer stage's outputs to the product, and back to them.
  static DEVICE void middleAndInner(const Arguments& arguments) {
    nudgeMiddleRoots<kIn>();
    if constexpr (RowTile::kRootSets == 2) nudgeMiddleRoots<kOut>();
    RowTile::middleIn();
    forEachTask<kShape, kShape.innerTasks()>([&](int task, int) INLINED { inner(arguments, task); });
    if constexpr (Mode != RowMode::kKeepFactor) RowTile::middleOut();
  }

  // Calls deliver(m, point) as soon as each is ready. Stores that start while the later points are still
  // being twisted make a long length 1.5% faster.
  template <class Deliver>
  static DEVICE void outerOut(int task, Deliver deliver) {
    Point x[kShape.outer];
    RowTile::loadOuter(task, x);
    dft<kOut>(x);
    x[0] = reduced(x[0]);
    UNROLL for (int m = 0; m < kShape.outer; ++m) {
      // A set of inverse roots also divides by the length's odd factor, which no weight modulo Q can.
      if (m != 0 || RowTile::kRootSets == 2)
        x[m] = x[m] * RowTile::template oriented<kOut>(twist(kOut).outerRoots[m]);
      deliver(m, conjugateReducedIf(task % 2, x[m]));
    }
  }

 private:
  static DEVICE auto& twist(Direction direction) {
    typename RowMemory<P>::template RowTwist<Field>& own = sharedMemory<RowMemory<P>>()->twists;
    return own.sets[RowTile::setFor(direction)];
  }

  template <Direction D>
  static DEVICE void nudgeMiddleRoots() {
    constexpr unsigned kUpperRoots = kShape.outer * kShape.upper;
    forEachTask<kShape, kShape.middleRoots()>([](unsigned entry, int) {
      auto& root = RowTile::middleRoots(RowTile::setFor(D))[entry];
      const bool isUpper = kShape.lower == 1 || entry < kUpperRoots;
      root = nudged(root, isUpper ? twist(D).upperNudges[entry / kShape.outer]
                                  : twist(D).lowerNudges[entry / kUpperRoots - 1]);
    });
  }

  static DEVICE void findInnerRoots(const Arguments& arguments, Direction direction, int task,
                                    RowTile::InnerRoots& roots) {
    RowTile::loadInnerRoots(arguments.roots, RowTile::setFor(direction), task, roots);
    UNROLL for (int m = 1; m < kShape.inner; ++m) roots[m] =
        nudged(roots[m], twist(direction).innerNudges[m]);
  }

  static DEVICE void inner(const Arguments& arguments, int task) {
    typename RowTile::InnerRoots roots;
    findInnerRoots(arguments, kIn, task, roots);
    Point a[kShape.inner];
    Point b[kShape.inner];
    RowTile::innerIn(task, 0, roots, a);
    RowTile::innerIn(task, 1, roots, b);
    // The first twiddle is w to the power of the task's lowest frequency.
    forEachConstant<kShape.inner>([&](auto output) INLINED {
      constexpr int kJ = decltype(output)::kValue;
      a[kJ] = reduced(a[kJ]);
      b[kJ] = reduced(b[kJ]);
      product(arguments, kJ * kShape.innerTasks() + task, a[kJ], b[kJ],
              plusQuarter(quarterOfRotated<kShape.inner, kJ>(roots[1])));
    });
    if constexpr (Mode != RowMode::kKeepFactor) {
      if constexpr (RowTile::kRootSets == 2) findInnerRoots(arguments, kOut, task, roots);
      RowTile::innerOut(task, 0, roots, a);
      RowTile::innerOut(task, 1, roots, b);
    }
  }

  static DEVICE void product(const Arguments& arguments, int place, Point& a, Point& b, Point factor) {
    if constexpr (Mode == RowMode::kSquare) {
      squarePair(a, b, factor);
    } else {
      Point& keptA = arguments.factor[2 * blockIndex() * P.columns() + place];
      Point& keptB = arguments.factor[(2 * blockIndex() + 1) * P.columns() + place];
      if constexpr (Mode == RowMode::kKeepFactor) {
        keptA = a;
        keptB = b;
      } else {
        multiplyPair(a, b, keptA, keptB, factor);
      }
    }
  }
};

}  // namespace culehmer::kernels
