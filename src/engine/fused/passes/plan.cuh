// How a length is cut up for the two passes. docs/internals/engines.md has the picture.
#pragma once

#include "engine/dwt/kernels/types.cuh"

namespace culehmer::kernels {

// The work of one block: `lines` transforms of outer · middle · turn points each, in three stages with those
// radices. A task is one thread's DFT in a stage; in the turn it takes the same DFT of every line.
struct Shape {
  int outer, middle, turn;
  int lines;
  int threads;
  int blocksPerMultiprocessor;

  [[nodiscard]] constexpr int length() const { return outer * middle * turn; }

  // A turn task's points lie together in shared memory. An odd pitch puts neighbouring tasks in different
  // banks.
  [[nodiscard]] constexpr int group() const { return turn * lines; }
  [[nodiscard]] constexpr int pitch() const { return group() | 1; }

  [[nodiscard]] constexpr int outerTasks() const { return middle * group(); }
  [[nodiscard]] constexpr int middleTasks() const { return outer * group(); }
  [[nodiscard]] constexpr int turnTasks() const { return outer * middle; }

  // The turn's output j of a task is point firstPoint(task) + j · turnTasks() of the transformed line.
  [[nodiscard]] constexpr int firstPoint(int task) const { return task / middle + task % middle * outer; }
  [[nodiscard]] constexpr int taskWith(int point) const { return point % outer * middle + point / outer; }

  // Table entries that differ from block to block.
  [[nodiscard]] constexpr int blockEntries() const { return outer + middle + turn; }

  [[nodiscard]] constexpr int sharedBytes() const {
    return (turnTasks() * pitch() + turnTasks() + blockEntries()) * static_cast<int>(sizeof(Complex));
  }
};

// The N words are N/2 complex points in a matrix, row by row. The column pass takes a tile of adjacent
// columns at a time, and the row pass a pair of rows k and rows() − k.
struct Plan {
  Shape column;
  Shape row;  // has 2 lines

  // See CarryMail. About as many as a large card runs blocks at once; 2 would do.
  int mailSlots =
      tiles() < 128 * column.blocksPerMultiprocessor ? tiles() : 128 * column.blocksPerMultiprocessor;

  [[nodiscard]] constexpr int rows() const { return column.length(); }
  [[nodiscard]] constexpr int columns() const { return row.length(); }
  [[nodiscard]] constexpr int points() const { return rows() * columns(); }
  [[nodiscard]] constexpr int words() const { return 2 * points(); }

  [[nodiscard]] constexpr int tiles() const { return columns() / column.lines; }
  [[nodiscard]] constexpr int pairs() const { return rows() / 2 + 1; }  // the first and last have one row

  // Memory is [band of pairs][tile][pair in the band][row in the pair][column in the tile]. Both passes then
  // move whole sectors, and blocks that run at about the same time share each page of the memory.
  static constexpr int kBand = 8;

  [[nodiscard]] constexpr int bands() const { return (pairs() + kBand - 1) / kBand; }
  [[nodiscard]] constexpr int pairStride() const { return 2 * column.lines; }
  [[nodiscard]] constexpr int tileStride() const { return kBand * pairStride(); }
  [[nodiscard]] constexpr int bandStride() const { return tiles() * tileStride(); }

  [[nodiscard]] constexpr int startOfPair(unsigned pair) const {
    return static_cast<int>(pair / kBand * bandStride() + pair % kBand * pairStride());
  }
};

}  // namespace culehmer::kernels
