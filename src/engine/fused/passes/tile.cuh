// A block's lines in shared memory, and the transform that both passes take in to their inner stage and out
// again, in one field.
//
// Write a point's index in a line as m = ((m0 · upper + m1) · lower + m2) · inner + m3, and a frequency as
// j = j0 + outer · (j1 + upper · (j2 + lower · j3)). Let J1, J2 and J3 be j with only its first 1, 2 or 3
// digits, w the line's root of unity, and w(r) the r-th one. Then
//
//   w^(mj)  =                               w(outer)^(m0 j0)      the outer stage
//           · w^(m1 · lower · inner · J1) · w(upper)^(m1 j1)      the upper stage
//           · w^(m2 · inner · J2)         · w(lower)^(m2 j2)      the lower stage
//           · w^(m3 · J3)                 · w(inner)^(m3 j3)      the inner stage
//
// So each stage multiplies its inputs by twiddles that depend only on the outputs chosen so far, takes a DFT,
// and puts its outputs where its inputs were. The way out undoes each step, so a stage needs no barrier
// within itself.
//
// The digits m1, m2 and m3 lie on both sides of 0: see twiddles.cuh. So m starts at −origin(), and a point's
// *place* is m + origin(). tile_order.cuh says where the column pass departs from all this.
#pragma once

#include "engine/fused/passes/block.cuh"
#include "engine/fused/passes/tile_order.cuh"
#include "engine/fused/passes/twiddles.cuh"

namespace culehmer::kernels {

// It has the points with the places `place` + m0 · outerStride.
struct OuterTask {
  unsigned place, line;
};

template <class Field, class Fields, Shape S, Direction In>
class Tile {
  using Memory = TileMemory<S, Fields>;
  using Order = TileOrder<S, In>;
  static constexpr Direction kOut = opposite(In);

 public:
  using Point = Field::Point;
  using Root = Field::Root;
  using InnerRoots = Root[S.inner / 2];
  static_assert(sizeof(Point) == sizeof(typename Fields::Last::Point));

  static DEVICE Root* middleRoots() {
    return static_cast<Memory::template MiddleRoots<Field>&>(sharedMemory<Memory>()->middleRoots).roots;
  }

  static DEVICE void startCopyingRoots(const RootTables<Field>& tables) {
    if constexpr (!Order::kIsCoprime) startCopies<S, S.middleRoots()>(middleRoots(), tables.middle);
  }

  static DEVICE void loadInnerRoots(const RootTables<Field>& tables, int task, InnerRoots& roots) {
    UNROLL for (int n = 0; n < S.inner / 2; ++n) roots[n] =
        loadConstant(tables.inner + n * S.innerTasks() + task);
  }

  // The passes take the outer stage's DFT themselves.
  static DEVICE void storeOuter(OuterTask task, const Point (&x)[S.outer]) {
    UNROLL for (int j = 0; j < S.outer; ++j) outerPoint(task, j) = x[j];
  }

  static DEVICE void loadOuter(OuterTask task, Point (&x)[S.outer]) {
    UNROLL for (int j = 0; j < S.outer; ++j) x[j] = outerPoint(task, j);
  }

  // Both include the barriers before and after them.
  static DEVICE void middleIn() {
    syncBlock();
    middleStage<In, S.outer, S.upper>(0);
    if constexpr (S.lower > 1) {
      syncBlock();
      middleStage<In, S.outer * S.upper, S.lower>(S.upperRoots());
    }
    syncWithInner();
  }

  static DEVICE void middleOut() {
    syncWithInner();
    if constexpr (S.lower > 1) {
      middleStage<kOut, S.outer * S.upper, S.lower>(S.upperRoots());
      syncBlock();
    }
    middleStage<kOut, S.outer, S.upper>(0);
    syncBlock();
  }

  // Both also multiply by `scale`.
  template <class Scale = Unscaled>
  static DEVICE void innerIn(int task, int line, const InnerRoots& roots, Point (&x)[S.inner],
                             Scale scale = {}) {
    Point y[S.inner];
    UNROLL for (int i = 0; i < S.inner; ++i) y[i] = innerInput(task, line, i);
    y[0] = scaledPoint(y[0], scale);
    twiddleThenDft<In>(y, [&](int i) { return innerRoot<In>(roots, i, scale); });
    UNROLL for (int j = 0; j < S.inner; ++j) x[j] = y[Order::innerOutput(j)];
  }

  template <class Scale = Unscaled>
  static DEVICE void innerOut(int task, int line, const InnerRoots& roots, const Point (&x)[S.inner],
                              Scale scale = {}) {
    Point y[S.inner];
    UNROLL for (int j = 0; j < S.inner; ++j) y[Order::innerOutput(j)] = x[j];
    dftThenTwiddle<kOut>(y, [&](int i) { return innerRoot<kOut>(roots, i, scale); });
    y[0] = scaledPoint(y[0], scale);
    UNROLL for (int i = 0; i < S.inner; ++i) innerInput(task, line, i) = y[i];
  }

 private:
  static constexpr SharedLayout kLayout{S, sizeof(Point)};

  static DEVICE Point* points() { return sharedMemory<Point>(); }

  static DEVICE Point& outerPoint(OuterTask task, int j) {
    constexpr int kStep = kLayout.startOfGroup(S.middle());
    Point* const first = points() + (kLayout.startOfGroup(task.place / S.inner) +
                                     kLayout.inGroup(task.place % S.inner, task.line));
    return first[j * kStep];
  }

  static DEVICE Point& innerInput(int task, int line, int i) {
    Point* const group = points() + kLayout.startOfGroup(Order::groupOf(task));
    return group[kLayout.inGroup(placeOfInput(i, S.inner), line)];
  }

  template <Direction D, class Scale>
  static DEVICE auto innerRoot(const InnerRoots& roots, int i, Scale scale) {
    return twiddleOfInput<D, S.inner>(i, [&](int n) { return scaledRoot(roots[n], scale); });
  }

  // The earlier stages have cut each line into `Parts`. Half a warp takes two of them, and where those would
  // lie only 4 banks apart, it takes the next but one.
  template <int Parts, int Radix>
  static DEVICE unsigned partFor(unsigned index) {
    constexpr bool kWouldClash = Parts * Radix == S.innerTasks() && Radix == 8 && kLayout.groupsPerGap() == 2;
    return kWouldClash && Parts % 4 == 0 ? index ^ ((index ^ index >> 1) & 1) * 3 : index;
  }

  // A twiddle reduces its point, but some have none.
  template <int Radix>
  static DEVICE void reduceUntwiddled(Point (&x)[Radix]) {
    UNROLL for (int i = 0; i < (Order::kIsCoprime ? Radix : 1); ++i) x[i] = reduced(x[i]);
  }

  template <Direction D, int Parts, int Radix>
  static DEVICE void middleStage(int firstRoot) {
    constexpr int kStride = S.innerTasks() / (Parts * Radix);  // in groups
    forEachTask<S, Parts * kStride * S.group()>([&](unsigned task, int) INLINED {
      const unsigned part = partFor<Parts, Radix>(task / (kStride * S.group()));
      const unsigned group = task / S.group() % kStride;
      Point* const first =
          points() + (kLayout.startOfGroup(part * Radix * kStride + group) + task % S.group());
      const auto output = [&](int j) -> Point& { return first[kLayout.startOfGroup(j * kStride)]; };
      const auto input = [&](int i) -> Point& { return output(placeOfInput(i, Radix)); };
      const auto entry = [&](int n) { return (middleRoots() + firstRoot + part)[n * Parts]; };
      const auto rootOf = [&](int i) { return twiddleOfInput<D, Radix>(i, entry); };
      const unsigned halfGroups = 2 * group + kLayout.halfOfPlacesAt(task % S.group());
      const auto isSwapped = [&](int i) { return Parts == S.outer && Order::isSwapped(i, halfGroups); };
      Point x[Radix];
      if constexpr (D == In) {
        UNROLL for (int i = 0; i < Radix; ++i) x[i] = swapped(input(i), isSwapped(i));
        reduceUntwiddled(x);
        Order::kIsCoprime ? dft<D>(x) : twiddleThenDft<D>(x, rootOf);
        UNROLL for (int j = 0; j < Radix; ++j) output(j) = x[j];
      } else {
        UNROLL for (int j = 0; j < Radix; ++j) x[j] = output(j);
        Order::kIsCoprime ? dft<D>(x) : dftThenTwiddle<D>(x, rootOf);
        reduceUntwiddled(x);
        UNROLL for (int i = 0; i < Radix; ++i) input(i) = swapped(x[i], isSwapped(i));
      }
    });
  }

  // In the best shapes, a warp has the same points in the inner stage as in the one before.
  static DEVICE void syncWithInner() {
    if constexpr (S.group() == S.lastMiddle() && kWarp % S.group() == 0) {
      syncWarp();
    } else {
      syncBlock();
    }
  }
};

}  // namespace culehmer::kernels
