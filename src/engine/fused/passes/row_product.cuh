// What the row pass does in one field, between its outer stages: it finishes the forward transform, takes the
// product, and starts the inverse transform. A kept spectrum takes the place of either transform.
#pragma once

#include "engine/convolution/pair_run.cuh"
#include "engine/dwt/kernels/mirror_pair.cuh"
#include "engine/fused/passes/row_transform.cuh"

namespace culehmer::kernels {

template <auto P, RowMode Mode, class Field>
class RowProduct {
  static constexpr Shape kShape = P.row;
  using Transform = RowTransform<P, Field>;
  using Stages = RowTile<P, Field>;
  using InnerRoots = Stages::InnerRoots;
  using Point = Field::Point;
  using Line = Point[kShape.inner];
  using Kept = KeptRowArguments<ArithmeticOf<P>>;
  static constexpr unsigned kPairs = PairRun<Point>::kPairs;

 public:
  template <class Arguments>
  static DEVICE void middleAndInner(const Arguments& arguments) {
    Transform::nudgeMiddleRoots();
    Mode == RowMode::kFromKept ? syncBlock() : Stages::middleIn();
    forEachTask<kShape, kShape.innerTasks()>([&](int task, int) INLINED { inner(arguments, task); });
    if constexpr (Mode != RowMode::kKeep) Stages::middleOut();
  }

 private:
  template <class Arguments>
  static DEVICE void inner(const Arguments& arguments, int task) {
    InnerRoots roots;
    Transform::findInnerRoots(arguments.roots, task, roots);
    Line a;
    Line b;
    if constexpr (Mode != RowMode::kFromKept) {
      Stages::innerIn(task, 0, roots, a);
      Stages::innerIn(task, 1, roots, b);
    }
    if constexpr (Mode == RowMode::kSquare) {
      square(roots, a, b);
    } else {
      useKept(arguments, task, roots, a, b);
    }
    if constexpr (Mode != RowMode::kKeep) {
      Stages::innerOut(task, 0, roots, a);
      Stages::innerOut(task, 1, roots, b);
    }
  }

  static DEVICE void square(const InnerRoots& roots, Line& a, Line& b) {
    forEachConstant<kShape.inner>([&](auto output) INLINED {
      constexpr int kJ = decltype(output)::kValue;
      Transform::toPair(a[kJ], b[kJ]);
      squarePair(a[kJ], b[kJ], Transform::template pairFactor<kJ>(roots));
      Transform::fromPair(b[kJ]);
    });
  }

  // Each step takes all of the pairs, so that their loads go together.
  static DEVICE void useKept(const Kept& arguments, int task, const InnerRoots& roots, Line& a, Line& b) {
    if constexpr (Mode == RowMode::kFromKept) {
      load(arguments.points, task, a, b);
    } else {
      UNROLL for (int j = 0; j < kShape.inner; ++j) Transform::toPair(a[j], b[j]);
      if (arguments.kept != nullptr) keep(arguments.kept, task, a, b);
    }
    if constexpr (Mode == RowMode::kKeep) {
      if (arguments.pairFactors != nullptr) keepPairFactors(arguments.pairFactors, task, roots);
    } else {
      if (Mode == RowMode::kMultiply || arguments.factor != nullptr)
        multiply(arguments.factor, task, roots, a, b);
      UNROLL for (int j = 0; j < kShape.inner; ++j) Transform::fromPair(b[j]);
    }
  }

  // A pair of rows keeps its spectrum in the cache lines that held its points, so that can be done in place.
  struct Place {
    unsigned run, pair;
  };

  static DEVICE Place placeOf(unsigned task, int j) {
    constexpr unsigned kRunPoints = kRunBytes / sizeof(Complex);
    constexpr unsigned kOwnRun = kIsSame<Field, typename ArithmeticOf<P>::Fields::First> ? 0 : 1;
    const unsigned place = j * kShape.innerTasks() + task;
    const unsigned inLine = place % Plan::kLinePlaces;
    const unsigned line = P.startOfPair(blockIndex()) + Plan::startOfPlace(place - inLine);
    return {.run = line / kRunPoints + kOwnRun + inLine / kPairs, .pair = place % kPairs};
  }

  template <class Any>
  static DEVICE void load(Any* spectrum, int task, Line& a, Line& b) {
    UNROLL for (int j = 0; j < kShape.inner; ++j) {
      const auto [run, pair] = placeOf(task, j);
      a[j] = pairRunAt<Point>(spectrum, run).a[pair];
      b[j] = pairRunAt<Point>(spectrum, run).b[pair];
    }
  }

  template <class Any>
  static DEVICE void keep(Any* spectrum, int task, const Line& a, const Line& b) {
    UNROLL for (int j = 0; j < kShape.inner; ++j) {
      const auto [run, pair] = placeOf(task, j);
      pairRunAt<Point>(spectrum, run).a[pair] = a[j];
      pairRunAt<Point>(spectrum, run).b[pair] = b[j];
    }
  }

  template <class Any>
  static DEVICE void keepPairFactors(Any* factors, int task, const InnerRoots& roots) {
    forEachConstant<kShape.inner>([&](auto output) INLINED {
      constexpr int kJ = decltype(output)::kValue;
      const Place place = placeOf(task, kJ);
      factorRunAt<Point>(factors, place.run).of[place.pair] =
          keptFactor(Transform::template pairFactor<kJ>(roots));
    });
  }

  template <class Any>
  static DEVICE void multiply(Any* factor, int task, const InnerRoots& roots, Line& a, Line& b) {
    forEachConstant<kShape.inner>([&](auto output) INLINED {
      constexpr int kJ = decltype(output)::kValue;
      const Place place = placeOf(task, kJ);
      const PairRun<Point>& other = pairRunAt<Point>(factor, place.run);
      multiplyPair(a[kJ], b[kJ], other.a[place.pair], other.b[place.pair],
                   Transform::template pairFactor<kJ>(roots));
    });
  }
};

}  // namespace culehmer::kernels
