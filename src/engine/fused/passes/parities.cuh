// Whether each term of a square is odd, which is known before any transform.
//
// Term k adds up x(i) · x(j) over all i + j ≡ k modulo N, each doubled where the phases of i and j wrap.
// Every product with i ≠ j comes twice. So term k is even for odd k, and term 2i has the parity of x(i)² +
// x(i + N/2)², leaving out a word whose phase is 1/2 or more. That one more bit lets a term be twice as far
// off: see crt_digits.cuh.
//
// Words i and i + N/2 are in one thread, which leaves their bit for the next column pass. Term 2i is the real
// part of point i: if word i is in row r and tile t, that is in row 2r or 2r + 1, and in tile 2t or 2t + 1,
// wrapped round.
#pragma once

#include "engine/fused/passes/arguments.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// A point of a square. Its second term is even, and its first is odd if the lowest bit of `parity` is 1.
template <class Point>
struct WithParity {
  Point point;
  unsigned parity;
};

// One task's bits: number j · kGroupWords + w is for word w of groups j and j + inner/2.
template <auto P>
class Parities {
  static constexpr Shape kShape = P.column;
  static constexpr int kGroupWords = 2 * kShape.lines;

 public:
  // A pass reads the bits for its own product while it writes those for the next, so there are two sets.
  static DEVICE TaskParities* setFor(TaskParities* sets, unsigned product) {
    return sets + product % 2 * P.allColumnTasks();
  }

  // Only the lowest bit of `isOdd` counts.
  DEVICE void note(int j, int w, unsigned isOdd) { bits_ += (isOdd & 1) << (j * kGroupWords + w); }

  DEVICE void store(TaskParities* set, int tile, int task) const {
    set[tile * kShape.innerTasks() + task] = static_cast<TaskParities>(bits_);
  }

  // Those of a task's points in its even groups come from one task, and those in its odd groups from another.
  DEVICE void load(const TaskParities* set, unsigned tile, int task) {
    const unsigned row = kShape.firstPoint(task);
    const TaskParities* const source = set + (tile + row % 2 * P.tiles()) / 2 * kShape.innerTasks();
    UNROLL for (int half = 0; half < 2; ++half) {
      loaded_[half] =
          source[kShape.taskWith((row + half * kShape.innerTasks()) / 2)] >> tile % 2 * kShape.lines;
    }
  }

  // In the lowest bit.
  [[nodiscard]] DEVICE unsigned ofPoint(int j, int line) const {
    return loaded_[j % 2] >> (j / 2 * kGroupWords + line);
  }

 private:
  unsigned bits_ = 0;
  unsigned loaded_[2]{};
};

}  // namespace culehmer::kernels
