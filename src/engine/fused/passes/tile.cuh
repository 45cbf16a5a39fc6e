// A block's lines in shared memory, and the transform that both passes take in to their inner stage and out
// again, in one field.
//
// Write a point's place in a line as m = ((m0 · upper + m1) · lower + m2) · inner + m3, and a frequency as
// j = j0 + outer · (j1 + upper · (j2 + lower · j3)). Let J1, J2 and J3 be j with only its first 1, 2 or 3
// digits, w the line's root of unity, and w(r) the r-th one. Then
//
//   w^(mj)  =                               w(outer)^(m0 j0)      the outer stage
//           · w^(m1 · lower · inner · J1) · w(upper)^(m1 j1)      the upper stage
//           · w^(m2 · inner · J2)         · w(lower)^(m2 j2)      the lower stage
//           · w^(m3 · J3)                 · w(inner)^(m3 j3)      the inner stage
//
// So each stage multiplies its inputs by twiddles that depend only on the outputs chosen so far, takes a DFT,
// and puts output j where input j was. The way out undoes each step, so nothing is ever reordered and a stage
// needs no barrier within itself.
#pragma once

#include "engine/fused/fields/floating.cuh"
#include "engine/fused/fields/mersenne_dft.cuh"
#include "engine/fused/passes/block.cuh"

namespace culehmer::kernels {

template <class Field, class Fields, Shape S, Direction In>
class Tile {
  using Memory = TileMemory<S, Fields>;
  static constexpr Direction kOut = opposite(In);

 public:
  using Point = Field::Point;
  using Root = Field::Root;
  using InnerRoots = Root[S.inner];
  static constexpr int kRootSets = rootSets<Field>(S.length());
  static_assert(sizeof(Point) == sizeof(typename Fields::Last::Point));

  // Where a table has the roots for a direction, and what they need before use.
  static constexpr int setFor(Direction direction) {
    return direction == Direction::kForward ? 0 : kRootSets - 1;
  }

  template <Direction D>
  static DEVICE Root oriented(Root root) {
    return D == Direction::kInverse && kRootSets == 1 ? conjugate(root) : root;
  }

  static DEVICE Root* middleRoots(int set) {
    return static_cast<Memory::template MiddleRoots<Field>&>(sharedMemory<Memory>()->middleRoots).sets[set];
  }

  static DEVICE void startCopyingRoots(const RootTables<Field>& tables) {
    UNROLL for (int set = 0; set < kRootSets; ++set) {
      startCopies<S, S.middleRoots()>(middleRoots(set), tables.middle + set * S.middleRoots());
    }
  }

  // Entry 0 would be 1, and is left out.
  static DEVICE void loadInnerRoots(const RootTables<Field>& tables, int set, int task, InnerRoots& roots) {
    UNROLL for (int m = 1; m < S.inner; ++m) {
      roots[m] = loadConstant(tables.inner + (set * S.inner + m) * S.innerTasks() + task);
    }
  }

  // An outer task has the points task / lines + m0 · outerStride of line task % lines. The passes take its
  // DFT themselves.
  static DEVICE void storeOuter(int task, const Point (&x)[S.outer]) {
    UNROLL for (int j = 0; j < S.outer; ++j) outerPoint(task, j) = x[j];
  }

  static DEVICE void loadOuter(int task, Point (&x)[S.outer]) {
    UNROLL for (int j = 0; j < S.outer; ++j) x[j] = outerPoint(task, j);
  }

  // Both include the barriers before and after them.
  static DEVICE void middleIn() {
    syncBlock();
    middleStage<In, S.outer, S.upper>(0);
    if constexpr (S.lower > 1) {
      syncBlock();
      middleStage<In, S.outer * S.upper, S.lower>(S.outer * S.upper);
    }
    syncWithInner();
  }

  static DEVICE void middleOut() {
    syncWithInner();
    if constexpr (S.lower > 1) {
      middleStage<kOut, S.outer * S.upper, S.lower>(S.outer * S.upper);
      syncBlock();
    }
    middleStage<kOut, S.outer, S.upper>(0);
    syncBlock();
  }

  static DEVICE void innerIn(int task, int line, const InnerRoots& roots, Point (&x)[S.inner]) {
    UNROLL for (int m = 0; m < S.inner; ++m) x[m] = innerPoint(task, line, m);
    twiddleThenDft<In>(x, [&](int m) { return oriented<In>(roots[m]); });
  }

  static DEVICE void innerOut(int task, int line, const InnerRoots& roots, Point (&x)[S.inner]) {
    dftThenTwiddle<kOut>(x, [&](int m) { return oriented<kOut>(roots[m]); });
    UNROLL for (int m = 0; m < S.inner; ++m) innerPoint(task, line, m) = x[m];
  }

 private:
  static constexpr int startOf(unsigned group) { return S.startOfGroup(group, sizeof(Point)); }
  static DEVICE Point* points() { return sharedMemory<Point>(); }

  static DEVICE Point& outerPoint(unsigned task, int j) {
    return (points() + (startOf(task / S.group()) + task % S.group()))[startOf(j * S.middle())];
  }

  static DEVICE Point& innerPoint(int task, int line, int m) {
    return (points() + startOf(task))[m * S.lines + line];
  }

  // The earlier stages have cut each line into `Parts`. Half a warp takes two of them, and where those would
  // lie only 4 banks apart, it takes the next but one.
  template <int Parts, int Radix>
  static DEVICE unsigned partFor(unsigned index) {
    constexpr bool kWouldClash =
        Parts * Radix == S.innerTasks() && Radix == 8 && S.groupsPerGap(sizeof(Point)) == 2;
    return kWouldClash && Parts % 4 == 0 ? index ^ ((index ^ index >> 1) & 1) * 3 : index;
  }

  template <Direction D, int Parts, int Radix>
  static DEVICE void middleStage(int firstRoot) {
    constexpr int kStride = S.innerTasks() / (Parts * Radix);  // in groups
    forEachTask<S, Parts * kStride * S.group()>([&](unsigned task, int) INLINED {
      const unsigned part = partFor<Parts, Radix>(task / (kStride * S.group()));
      Point* const first =
          points() + (startOf(part * Radix * kStride + task / S.group() % kStride) + task % S.group());
      const Root* const roots = middleRoots(setFor(D)) + firstRoot + part;
      const auto rootOf = [&](int m) { return oriented<D>(roots[m * Parts]); };
      Point x[Radix];
      UNROLL for (int m = 0; m < Radix; ++m) x[m] = first[startOf(m * kStride)];
      if constexpr (D == In) {
        twiddleThenDft<D>(x, rootOf);
      } else {
        dftThenTwiddle<D>(x, rootOf);
      }
      UNROLL for (int m = 0; m < Radix; ++m) first[startOf(m * kStride)] = x[m];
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
