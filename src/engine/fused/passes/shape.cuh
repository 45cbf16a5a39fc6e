// The work of one block in either pass.
#pragma once

#include "gpu/kernel/warp.cuh"

namespace culehmer::kernels {

// `lines` transforms of outer · upper · lower · inner points each, in stages with those radices. Upper and
// lower are the middle stages, and a `lower` of 1 leaves that one out. A task is one thread's DFT in a stage;
// in the inner stage it takes the same DFT of every line.
struct Shape {
  int outer, upper, lower, inner;
  int lines;
  int threads;
  int blocksPerMultiprocessor;

  constexpr bool operator==(const Shape&) const = default;

  [[nodiscard]] constexpr Shape withHalfThreads() const {
    return {outer, upper, lower, inner, lines, (threads / kWarp + 1) / 2 * kWarp, blocksPerMultiprocessor};
  }

  [[nodiscard]] constexpr int middle() const { return upper * lower; }
  [[nodiscard]] constexpr int lastMiddle() const { return lower > 1 ? lower : upper; }
  [[nodiscard]] constexpr int length() const { return outer * middle() * inner; }
  [[nodiscard]] constexpr int outerStride() const {
    return middle() * inner;
  }  // between an outer task's points

  // In the column pass, the stages are then coprime: see Plan::frequencyOf.
  [[nodiscard]] constexpr bool hasOddOuter() const { return outer % 2 != 0; }

  // The place in a line of the point with index 0: see tile.cuh. It is a little over half of outerStride().
  [[nodiscard]] constexpr int origin() const { return (upper / 2 * lower + lower / 2) * inner + inner / 2; }

  // An inner task's points, which lie together in shared memory.
  [[nodiscard]] constexpr int group() const { return inner * lines; }

  [[nodiscard]] constexpr int outerTasks() const { return middle() * group(); }
  [[nodiscard]] constexpr int innerTasks() const { return outer * middle(); }

  // The inner stage's output j of a task is point firstPoint(task) + j · innerTasks() of the transformed
  // line. Each is the other with its three digits in the reverse order.
  [[nodiscard]] constexpr int firstPoint(unsigned task) const {
    return static_cast<int>(task / middle() + (task / lower % upper + task % lower * upper) * outer);
  }

  [[nodiscard]] constexpr int taskWith(unsigned point) const {
    return static_cast<int>(point % outer * middle() + point / outer % upper * lower + point / outer / upper);
  }

  // The middle stages' twiddles: one for each size of a digit and each choice of the outputs before it.
  [[nodiscard]] constexpr int upperRoots() const { return upper / 2 * outer; }
  [[nodiscard]] constexpr int middleRoots() const { return upperRoots() + lower / 2 * outer * upper; }

  // Table entries that differ from block to block: see RowTwist.
  [[nodiscard]] constexpr int blockEntries() const { return outer + 1 + upper / 2 + lower / 2 + inner / 2; }
};

}  // namespace culehmer::kernels
