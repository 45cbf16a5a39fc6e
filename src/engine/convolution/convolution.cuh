// The convolution across spectra. A block takes the same run of every spectrum, and convolves those by a
// transform in shared memory. Its products are those of mirror pairs, so each result is the spectrum of a sum
// of products.
//
// With the radices A, B and C, write an index as i = (i0 · B + i1) · C + i2, and a frequency as
// k = k0 + A · (k1 + B · k2). As in tile.cuh, each stage puts its outputs where its inputs were:
//
//   w^(ik)  =                         w(A)^(i0 k0)     the outer stage, whose output k0 starts a *part*
//           · w^(i1 · C · k0)       · w(B)^(i1 k1)     the middle stage, whose output k1 starts a *group*
//           · w^(i2 · (k0 + A k1))  · w(C)^(i2 k2)     the inner stage
//
// A block reads all that it needs before it writes, so a result may take the place of any operand.
#pragma once

#include "engine/convolution/arguments.cuh"
#include "engine/dwt/kernels/mirror_pair.cuh"
#include "engine/fused/passes/twiddles.cuh"

namespace culehmer::kernels {

template <class Fields, class Field, int Length>
class Convolution {
  static constexpr Direction kIn = Direction::kForward;
  static constexpr Direction kOut = Direction::kInverse;
  static constexpr Shape kShape = shapeAcross(Length);
  using Point = Field::Point;
  using Root = Field::Root;

  static constexpr int kPairs = PairRun<Point>::kPairs;
  static constexpr int kLines = 2 * kPairs;  // all of a run's a, and then its b
  static constexpr int kGroupPoints = groupBytes(kShape) / sizeof(Point);
  static constexpr int kPartPoints = kShape.upper * kGroupPoints;
  static constexpr int kTapParts = tapParts(kShape);  // they follow those of the terms
  static constexpr int kOuterTasks = kShape.outerStride() * kLines;

 public:
  DEVICE explicit Convolution(const ConvolutionArguments<Fields>& arguments) : arguments_(arguments) {}

  DEVICE void run() const {
    prefetchTaps();
    forEach<kOuterTasks>([&](unsigned task) INLINED { outerIn<0, kShape.outer>(task, &SlotsAcross::term); });
    forEach<kOuterTasks>([&](unsigned task)
                             INLINED { outerIn<kShape.outer, kTapParts>(task, &SlotsAcross::tap); });
    syncBlock();
    middleStage<kIn, kShape.outer + kTapParts>();
    syncBlock();
    forEach<kTapParts * kShape.upper * kLines>([&](unsigned task) INLINED { finishTaps(task); });
    syncBlock();
    forEach<kShape.innerTasks() * kPairs>([&](unsigned task) INLINED { multiplyByTaps(task); });
    syncBlock();
    middleStage<kOut, kShape.outer>();
    syncBlock();
    forEach<kOuterTasks>([&](unsigned task) INLINED { outerOut(task); });
  }

 private:
  // Unrolled, the longer transforms would take the compiler most of a minute in `hybrid`.
  template <unsigned Tasks, class Work>
  static DEVICE void forEach(Work work) {
    NO_UNROLL for (unsigned task = threadIndex(); task < Tasks; task += kShape.threads) work(task);
  }

  static DEVICE Point* groupAt(unsigned index) { return sharedMemory<Point>() + index * kGroupPoints; }

  // An outer task's output 0.
  static DEVICE Point* outerPoint(unsigned task) {
    constexpr unsigned kTasksInGroup = kShape.inner * kLines;
    return groupAt(task / kTasksInGroup) + task % kTasksInGroup;
  }

  [[nodiscard]] DEVICE const SlotsAcross& slotsOf(unsigned task, int i0) const {
    return arguments_.slots[i0 * kShape.outerStride() + task / kLines];
  }

  [[nodiscard]] DEVICE bool exists(unsigned slot) const { return slot < arguments_.slotCount; }

  [[nodiscard]] DEVICE Point* runIn(unsigned slot) const {
    auto* const first = reinterpret_cast<Point*>(&pairRunAt<Point>(arguments_.slab, blockIndex()));
    constexpr unsigned kParts = sizeof(typename Fields::Point) / sizeof(Point);
    return first + 1ULL * slot * (arguments_.slotPoints * kParts);
  }

  // The first `Count` powers of w^step. The first, which is 1, is left out.
  template <int Count>
  DEVICE void loadRoots(unsigned step, Root (&roots)[Count]) const {
    const RootsAcross<Field>& own = arguments_.roots;
    UNROLL for (int i = 1; i < Count; ++i) roots[i] = loadConstant(own.powers + i * step);
  }

  template <Direction D, int Radix>
  static DEVICE void transform(Point (&x)[Radix], const Root (&roots)[Radix]) {
    const auto rootOf = [&](int i) { return oriented<D>(roots[i]); };
    if constexpr (D == kOut) dftThenTwiddle<D>(x, rootOf);
    x[0] = reduced(x[0]);
    if constexpr (D == kIn) twiddleThenDft<D>(x, rootOf);
  }

  // They are then on their way while the terms go through their outer stage.
  DEVICE void prefetchTaps() const {
    forEach<Length / 2>([&](unsigned index) INLINED {
      const unsigned slot = arguments_.slots[index].tap;
      if (exists(slot)) prefetchToL2(runIn(slot));
    });
  }

  template <int FirstPart, int Parts>
  DEVICE void outerIn(unsigned task, unsigned SlotsAcross::* which) const {
    Point x[kShape.outer];
    UNROLL for (int i = 0; i < kShape.outer; ++i) {
      const unsigned slot = slotsOf(task, i).*which;
      x[i] = exists(slot) ? runIn(slot)[task % kLines] : Point{};
    }
    dft<kIn>(x);
    UNROLL for (int k = 0; k < Parts; ++k) outerPoint(task)[(FirstPart + k) * kPartPoints] = x[k];
  }

  DEVICE void outerOut(unsigned task) const {
    unsigned slots[kShape.outer];
    Point x[kShape.outer];
    UNROLL for (int i = 0; i < kShape.outer; ++i) slots[i] = slotsOf(task, i).result;
    UNROLL for (int k = 0; k < kShape.outer; ++k) x[k] = outerPoint(task)[k * kPartPoints];
    dft<kOut>(x);
    UNROLL for (int i = 0; i < kShape.outer; ++i) {
      if (exists(slots[i])) runIn(slots[i])[task % kLines] = reduced(x[i]);
    }
  }

  template <Direction D, int Parts>
  DEVICE void middleStage() const {
    constexpr unsigned kTasksInPart = kShape.inner * kLines;
    forEach<Parts * kTasksInPart>([&](unsigned task) INLINED {
      const unsigned part = task / kTasksInPart;
      Point* const first = groupAt(part * kShape.upper) + task % kTasksInPart;
      Root roots[kShape.upper];
      Point x[kShape.upper];
      loadRoots(part % kShape.outer * kShape.inner, roots);
      UNROLL for (int i = 0; i < kShape.upper; ++i) x[i] = first[i * kGroupPoints];
      transform<D>(x, roots);
      UNROLL for (int i = 0; i < kShape.upper; ++i) first[i * kGroupPoints] = x[i];
    });
  }

  // k0 + A · k1.
  static DEVICE unsigned lowFrequencyOf(unsigned group) {
    return group / kShape.upper % kShape.outer + group % kShape.upper * kShape.outer;
  }

  static DEVICE void innerIn(const Point* line, const Root (&roots)[kShape.inner], Point (&x)[kShape.inner]) {
    UNROLL for (int i = 0; i < kShape.inner; ++i) x[i] = line[i * kLines];
    transform<kIn>(x, roots);
  }

  static DEVICE void innerOut(Point* line, const Root (&roots)[kShape.inner], Point (&x)[kShape.inner]) {
    transform<kOut>(x, roots);
    UNROLL for (int i = 0; i < kShape.inner; ++i) line[i * kLines] = x[i];
  }

  // The inner stage of the taps, which also undoes the scaling of the two transforms. All of the tasks for an
  // a come first, so that neighbours fall in different banks.
  DEVICE void finishTaps(unsigned task) const {
    constexpr unsigned kHalf = kTapParts * kShape.upper * kPairs;
    const unsigned group = kShape.innerTasks() + task % kHalf / kPairs;
    Point* const line = groupAt(group) + (task / kHalf * kPairs + task % kPairs);
    Root roots[kShape.inner];
    Point x[kShape.inner];
    loadRoots(lowFrequencyOf(group), roots);
    innerIn(line, roots, x);
    UNROLL for (int k = 0; k < kShape.inner; ++k) line[k * kLines] = dividedBy<Length>(x[k]);
  }

  // The later parts take the taps' transform at −k, whose digits are A − k0, B − 1 − k1 and C − 1 − k2.
  DEVICE void multiplyByTaps(unsigned task) const {
    const unsigned group = task / kPairs;
    const unsigned pair = task % kPairs;
    constexpr unsigned kTapGroups = kTapParts * kShape.upper;
    const bool isMirrored = group >= kTapGroups;
    const unsigned tapGroup = isMirrored ? kShape.innerTasks() + kShape.upper - 1 - group : group;
    const int tapStep = isMirrored ? -kLines : kLines;
    const Point* const taps =
        groupAt(kShape.innerTasks() + tapGroup) + (pair + (isMirrored ? (kShape.inner - 1) * kLines : 0));
    const auto factor = usableFactor(factorRunAt<Point>(arguments_.pairFactors, blockIndex()).of[pair]);

    Point* const line = groupAt(group) + pair;
    Root roots[kShape.inner];
    Point a[kShape.inner];
    Point b[kShape.inner];
    loadRoots(lowFrequencyOf(group), roots);
    innerIn(line, roots, a);
    innerIn(line + kPairs, roots, b);
    UNROLL for (int k = 0; k < kShape.inner; ++k) {
      a[k] = reduced(a[k]);
      b[k] = reduced(b[k]);
      multiplyPair(a[k], b[k], taps[k * tapStep], taps[k * tapStep + kPairs], factor);
    }
    loadRoots(lowFrequencyOf(group), roots);  // again, which frees their registers meanwhile
    innerOut(line, roots, a);
    innerOut(line + kPairs, roots, b);
  }

  const ConvolutionArguments<Fields>& arguments_;
};

// One block for each run.
template <class Fields, int Length>
DEVICE void convolveRuns(const ConvolutionArguments<Fields>& arguments) {
  using First = Fields::First;
  using Last = Fields::Last;
  awaitPreviousKernel();
  if (kIsSame<First, Last> || blockIndex() % 2 == 0) {
    Convolution<Fields, First, Length>(arguments).run();
  } else {
    Convolution<Fields, Last, Length>(arguments).run();
  }
}

}  // namespace culehmer::kernels
