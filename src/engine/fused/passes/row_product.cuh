// What the row pass does in one field: it finishes the forward transform, takes the product, and starts the
// inverse transform.
//
// With R rows of C columns, and w the root of unity for all RC points, the column pass has left Y(k, c) in
// row k. The spectrum at frequency k + Rj is then Σ over c of Y(k, c) · w^(ck) · w(C)^(cj): a transform of
// the row, twisted by k. The same sum over the conjugate of row R − k gives the mirror of that frequency, and
// in the same thread. That row is stored swapped, which is i times its conjugate.
#pragma once

#include "engine/dwt/kernels/mirror_pair.cuh"
#include "engine/fused/passes/tile.cuh"

namespace culehmer::kernels {

template <auto P>
struct RowMemory {
  using Fields = ArithmeticOf<P>::Fields;

  // The twist w^(ck) is split among the stages by the digits of c, which costs the later ones no further
  // product for each point: it only nudges the twiddles that they have anyway. The last columns have the
  // places before the origin, where the other digits are negative, so their first digit is `outer`.
  template <class Field>
  struct RowTwist {
    Field::Root outerRoots[P.row.outer + 1];
    Field::Root middleNudges[P.row.upper / 2 + P.row.lower / 2];
    Field::Root innerNudges[P.row.inner / 2];
  };

  TileMemory<P.row, Fields> tile;
  Fields::template Each<RowTwist> twists;
};

template <auto P, RowMode Mode, class Field>
class RowProduct {
  static constexpr Shape kShape = P.row;
  static constexpr Direction kIn = Direction::kForward;
  static constexpr Direction kOut = Direction::kInverse;
  using Fields = ArithmeticOf<P>::Fields;
  using RowTile = Tile<Field, Fields, kShape, kIn>;
  using Point = Field::Point;
  using Arguments = RowArguments<ArithmeticOf<P>>;
  static_assert(sizeof(RowMemory<P>) <= P.sharedBytes(kShape));

 public:
  static DEVICE void startCopyingRoots(const RootTables<Field>& tables) {
    constexpr int kEntries = kShape.blockEntries();
    RowTile::startCopyingRoots(tables);
    startCopies<kShape, kEntries>(twist().outerRoots, tables.twists + blockIndex() * kEntries);
  }

  static DEVICE void outerIn(int task, const Fields::Point (&points)[kShape.outer]) {
    Point x[kShape.outer];
    UNROLL for (int m = 0; m < kShape.outer; ++m) x[m] = partOf<Field>(points[m]);
    x[0] = x[0] * outerRoot<kIn>(task, 0);
    twiddleThenDft<kIn>(x, [&](int m) { return outerRoot<kIn>(task, m); });
    RowTile::storeOuter(outerTask(task), x);
  }

  // From the outer stage's outputs to the product, and back to them.
  static DEVICE void middleAndInner(const Arguments& arguments) {
    nudgeMiddleRoots();
    RowTile::middleIn();
    forEachTask<kShape, kShape.innerTasks()>([&](int task, int) INLINED { inner(arguments, task); });
    if constexpr (Mode != RowMode::kKeepFactor) RowTile::middleOut();
  }

  // Calls deliver(m, point) as soon as each is ready. Stores that start while the later points are still
  // being twisted make a long length 1.5% faster.
  template <class Deliver>
  static DEVICE void outerOut(int task, Deliver deliver) {
    Point x[kShape.outer];
    RowTile::loadOuter(outerTask(task), x);
    dft<kOut>(x);
    UNROLL for (int m = 0; m < kShape.outer; ++m) deliver(m, x[m] * outerRoot<kOut>(task, m));
  }

 private:
  static DEVICE OuterTask outerTask(unsigned task) { return {.place = task / 2, .line = task % 2}; }

  static DEVICE auto& twist() {
    typename RowMemory<P>::template RowTwist<Field>& own = sharedMemory<RowMemory<P>>()->twists;
    return own;
  }

  template <Direction D>
  static DEVICE auto outerRoot(int task, int m) {
    constexpr unsigned kOrigin = kShape.origin();
    const bool wraps = m == 0 && outerTask(task).place < kOrigin;
    return oriented<D>(twist().outerRoots[wraps ? kShape.outer : m]);
  }

  static DEVICE void nudgeMiddleRoots() {
    constexpr unsigned kUpperRoots = kShape.upperRoots();
    forEachTask<kShape, kShape.middleRoots()>([](unsigned entry, int) {
      const unsigned nudge = kShape.lower == 1 || entry < kUpperRoots
                                 ? entry / kShape.outer
                                 : kShape.upper / 2 + (entry - kUpperRoots) / (kShape.outer * kShape.upper);
      auto& root = RowTile::middleRoots()[entry];
      root = nudged(root, twist().middleNudges[nudge]);
    });
  }

  static DEVICE void findInnerRoots(const Arguments& arguments, int task, RowTile::InnerRoots& roots) {
    RowTile::loadInnerRoots(arguments.roots, task, roots);
    UNROLL for (int n = 0; n < kShape.inner / 2; ++n) roots[n] = nudged(roots[n], twist().innerNudges[n]);
  }

  static DEVICE void inner(const Arguments& arguments, int task) {
    typename RowTile::InnerRoots roots;
    findInnerRoots(arguments, task, roots);
    Point a[kShape.inner];
    Point b[kShape.inner];
    RowTile::innerIn(task, 0, roots, a);
    RowTile::innerIn(task, 1, roots, b);
    // The first twiddle is w to the power of the task's lowest frequency.
    forEachConstant<kShape.inner>([&](auto output) INLINED {
      constexpr int kJ = decltype(output)::kValue;
      a[kJ] = reduced(a[kJ]);
      b[kJ] = conjugate(swapped(reduced(b[kJ])));  // over i
      product(arguments, kJ * kShape.innerTasks() + task, a[kJ], b[kJ],
              plusQuarter(quarterOfRotated<kShape.inner, kJ>(roots[0])));
      b[kJ] = swapped(conjugate(b[kJ]));  // times i
    });
    if constexpr (Mode != RowMode::kKeepFactor) {
      RowTile::innerOut(task, 0, roots, a);
      RowTile::innerOut(task, 1, roots, b);
    }
  }

  template <class Factor>
  static DEVICE void product(const Arguments& arguments, int place, Point& a, Point& b, Factor factor) {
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
