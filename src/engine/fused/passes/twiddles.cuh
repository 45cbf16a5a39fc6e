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

// The tables have the roots of a forward transform.
template <Direction D, class Root>
DEVICE auto oriented(Root root) {
  return inverseIf(root, D == Direction::kInverse);
}

// For i from 1 up. entry(n) is the table's root for the digit n + 1.
template <Direction D, int Radix, class Entry>
DEVICE auto twiddleOfInput(int i, Entry entry) {
  return 2 * i < Radix ? oriented<D>(entry(i - 1)) : oriented<opposite(D)>(entry(Radix - i - 1));
}

}  // namespace culehmer::kernels
