// The transform of a pair of rows in one field, in to their spectrum and out again.
//
// With R rows of C columns, and w the root of unity for all RC points, the column pass has left Y(k, c) in
// row k. The spectrum at frequency k + Rj is then Σ over c of Y(k, c) · w^(ck) · w(C)^(cj): a transform of
// the row, twisted by k. The same sum over the conjugate of row R − k gives the mirror of that frequency, and
// in the same thread. That row is stored swapped, which is i times its conjugate.
#pragma once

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

template <auto P, class Field>
using RowTile = Tile<Field, typename ArithmeticOf<P>::Fields, P.row, Direction::kForward>;

// What the row pass adds to the stages of its tile.
template <auto P, class Field>
class RowTransform {
  static constexpr Shape kShape = P.row;
  static constexpr Direction kIn = Direction::kForward;
  static constexpr Direction kOut = Direction::kInverse;
  using Fields = ArithmeticOf<P>::Fields;
  using Stages = RowTile<P, Field>;
  using Point = Field::Point;
  static_assert(sizeof(RowMemory<P>) <= P.sharedBytes(kShape));

 public:
  static DEVICE void startCopyingRoots(const RootTables<Field>& tables) {
    constexpr int kEntries = kShape.blockEntries();
    Stages::startCopyingRoots(tables);
    startCopies<kShape, kEntries>(twist().outerRoots, tables.twists + blockIndex() * kEntries);
  }

  static DEVICE void outerIn(int task, const Fields::Point (&points)[kShape.outer]) {
    Point x[kShape.outer];
    UNROLL for (int m = 0; m < kShape.outer; ++m) x[m] = partOf<Field>(points[m]);
    x[0] = x[0] * outerRoot<kIn>(task, 0);
    twiddleThenDft<kIn>(x, [&](int m) { return outerRoot<kIn>(task, m); });
    Stages::storeOuter(outerTask(task), x);
  }

  // Calls deliver(m, point) as soon as each is ready. Stores that start while the later points are still
  // being twisted make a long length 1.5% faster.
  template <class Deliver>
  static DEVICE void outerOut(int task, Deliver deliver) {
    Point x[kShape.outer];
    Stages::loadOuter(outerTask(task), x);
    dft<kOut>(x);
    UNROLL for (int m = 0; m < kShape.outer; ++m) deliver(m, x[m] * outerRoot<kOut>(task, m));
  }

  // A barrier must follow.
  static DEVICE void nudgeMiddleRoots() {
    constexpr unsigned kUpperRoots = kShape.upperRoots();
    forEachTask<kShape, kShape.middleRoots()>([](unsigned entry, int) {
      const unsigned nudge = kShape.lower == 1 || entry < kUpperRoots
                                 ? entry / kShape.outer
                                 : kShape.upper / 2 + (entry - kUpperRoots) / (kShape.outer * kShape.upper);
      auto& root = Stages::middleRoots()[entry];
      root = nudged(root, twist().middleNudges[nudge]);
    });
  }

  static DEVICE void findInnerRoots(const RootTables<Field>& tables, int task, Stages::InnerRoots& roots) {
    Stages::loadInnerRoots(tables, task, roots);
    UNROLL for (int n = 0; n < kShape.inner / 2; ++n) roots[n] = nudged(roots[n], twist().innerNudges[n]);
  }

  // The same output of an inner task's two lines becomes a mirror pair.
  static DEVICE void toPair(Point& a, Point& b) {
    a = reduced(a);
    b = conjugate(swapped(reduced(b)));  // over i
  }

  static DEVICE void fromPair(Point& b) { b = swapped(conjugate(b)); }  // times i

  // That of output J. The first twiddle is w to the power of the task's lowest frequency.
  template <int J>
  static DEVICE auto pairFactor(const Stages::InnerRoots& roots) {
    return plusQuarter(quarterOfRotated<kShape.inner, J>(roots[0]));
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
};

}  // namespace culehmer::kernels
