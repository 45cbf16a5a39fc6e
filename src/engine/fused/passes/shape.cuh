// The work of one block in either pass.
#pragma once

namespace culehmer::kernels {

// `lines` transforms of outer · upper · lower · inner points each, in stages with those radices. Upper and
// lower are the middle stages, and a `lower` of 1 leaves that one out. A task is one thread's DFT in a stage;
// in the inner stage it takes the same DFT of every line.
struct Shape {
  int outer, upper, lower, inner;
  int lines;
  int threads;
  int blocksPerMultiprocessor;

  [[nodiscard]] constexpr int middle() const { return upper * lower; }
  [[nodiscard]] constexpr int lastMiddle() const { return lower > 1 ? lower : upper; }
  [[nodiscard]] constexpr int length() const { return outer * middle() * inner; }
  [[nodiscard]] constexpr int outerStride() const {
    return middle() * inner;
  }  // between an outer task's points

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

  // Shared memory's banks span 128 bytes. A gap of one point after each group, or after every two that are
  // half as long as that, puts neighbouring tasks of every stage in different banks.
  [[nodiscard]] constexpr int groupsPerGap(int pointBytes) const {
    constexpr int kBankSpan = 128;
    return 2 * group() * pointBytes == kBankSpan && lastMiddle() % 2 == 0 ? 2 : 1;
  }

  [[nodiscard]] constexpr int startOfGroup(unsigned index, int pointBytes) const {
    return static_cast<int>(index * group() + index / groupsPerGap(pointBytes));
  }

  // The middle stages' twiddles: one for each input and each choice of the outputs before it.
  [[nodiscard]] constexpr int middleRoots() const { return outer * upper + (lower > 1 ? innerTasks() : 0); }

  // Table entries that differ from block to block.
  [[nodiscard]] constexpr int blockEntries() const { return outer + upper + lower + inner; }
};

}  // namespace culehmer::kernels
