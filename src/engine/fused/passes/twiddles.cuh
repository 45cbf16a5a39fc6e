// The twiddles of one stage, from tables that hold only half of them.
//
// Input i of a stage's DFT has the digit i, or i − radix if that is no larger in size. A negative digit takes
// the inverse of its opposite's twiddle, so the tables have only the digits from 1 to radix/2. Reading a root
// keeps the path to shared memory half as long as reading a point does, and that path is the busiest unit.
#pragma once

#include "engine/fused/fields/dft.cuh"

namespace culehmer::kernels {

// Where input i lies among a task's points, which go from the most negative digit up.
constexpr int placeOfInput(int i, int radix) { return (i + radix / 2) % radix; }

template <class Field, int Length>
struct Twiddles {
  using Root = Field::Root;
  static constexpr int kSets = rootSets<Field>(Length);

  // Where a table has the roots for a direction, and what they need before use.
  static constexpr int setFor(Direction direction) {
    return direction == Direction::kForward ? 0 : kSets - 1;
  }

  template <Direction D>
  static DEVICE Root oriented(Root root) {
    return D == Direction::kInverse && kSets == 1 ? conjugate(root) : root;
  }

  // For i from 1 up. entry(set, n) is the table's root for the digit n + 1.
  template <Direction D, int Radix, class Entry>
  static DEVICE Root ofInput(int i, Entry entry) {
    constexpr Direction kOther = opposite(D);
    return 2 * i < Radix ? oriented<D>(entry(setFor(D), i - 1))
                         : oriented<kOther>(entry(setFor(kOther), Radix - i - 1));
  }
};

}  // namespace culehmer::kernels
