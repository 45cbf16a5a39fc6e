// A block's lines in shared memory, and the transform that both passes take in to their turn and out again.
//
// Point (m0 · middle + m1) · turn + m2 of a line goes in. Each stage multiplies its inputs by twiddles that
// depend only on the outputs chosen so far, takes a DFT, and puts output j where input j was. The way out
// undoes each step, so nothing is ever reordered and a stage needs no barrier within itself.
#pragma once

#include "engine/fused/fields/dft.cuh"
#include "engine/fused/passes/arguments.cuh"
#include "engine/fused/passes/plan.cuh"

namespace culehmer::kernels {

// The first blocks of a pass are all let go at once. Started one after another, they take turns at the memory
// and the arithmetic units instead of queueing for each together.
DEVICE void stagger(const Hints& hints) {
  if (blockIndex() < hints.staggeredBlocks) idleFor(blockIndex() * hints.staggerCycles);
}

template <Shape S, Direction In>
class Tile {
  static constexpr Direction kOut = opposite(In);
  static constexpr int roundsFor(int tasks) { return (tasks + S.threads - 1) / S.threads; }

 public:
  using OuterPoints = Complex[S.outer];
  using TurnPoints = Complex[S.turn];

  // An outer task has the points task / lines + m · kOuterStride of line task % lines.
  static constexpr int kOuterStride = S.middle * S.turn;

  // All that a thread reads from global memory, so that it can be asked for at once.
  using Arrivals = OuterPoints[roundsFor(S.outerTasks())];

  // Calls work(task, round) for this thread's share of the tasks.
  template <int Tasks, class Work>
  static DEVICE void forEachTask(Work work) {
    UNROLL for (int round = 0; round < roundsFor(Tasks); ++round) {
      const int task = round * S.threads + threadIndex();
      if ((round + 1) * S.threads <= Tasks || task < Tasks) work(task, round);
    }
  }

  // Starts to copy the middle twiddles. Each thread copies those that forEachTask<turnTasks> gives it.
  DEVICE explicit Tile(RootTables roots) : turnRoots_(roots.turn) {
    forEachTask<S.turnTasks()>(
        [&](int entry, int) { startCopy(middleRoots() + entry, roots.middle + entry); });
  }

  [[nodiscard]] DEVICE Complex* middleRoots() const { return points_ + S.turnTasks() * S.pitch(); }

  // Room for Shape::blockEntries entries.
  [[nodiscard]] DEVICE Complex* blockTable() const { return middleRoots() + S.turnTasks(); }

  DEVICE void outerIn(int task, OuterPoints& x) const {
    dft<In>(x);
    storeOuter(task, x);
  }

  DEVICE void outerIn(int task, OuterPoints& x, const OuterPoints& twists) const {
    twiddledDft<In>(x, twists);
    storeOuter(task, x);
  }

  DEVICE void outerOut(int task, OuterPoints& x) const {
    UNROLL for (int j = 0; j < S.outer; ++j) x[j] = outerPoint(task, j);
    dft<kOut>(x);
  }

  // Both middle stages include the barriers before and after them.
  DEVICE void middleIn() const {
    syncBlock();
    forEachMiddleTask(
        [&](Complex(&x)[S.middle], const Complex* roots) { twiddledDft<In>(x, roots, S.outer); });
    syncWithTurn();
  }

  DEVICE void middleOut() const {
    syncWithTurn();
    forEachMiddleTask([&](Complex(&x)[S.middle], const Complex* roots) {
      dft<kOut>(x);
      UNROLL for (int m = 1; m < S.middle; ++m) x[m] = x[m] * oriented<kOut>(roots[m * S.outer]);
    });
    syncBlock();
  }

  // Entry 0 would be 1, and is left out.
  DEVICE void loadTurnRoots(int task, TurnPoints& roots) const {
    UNROLL for (int m = 1; m < S.turn; ++m) roots[m] = loadConstant(turnRoots_ + m * S.turnTasks() + task);
  }

  DEVICE void turnIn(int task, int line, const TurnPoints& roots, TurnPoints& x) const {
    UNROLL for (int m = 0; m < S.turn; ++m) x[m] = turnPoint(task, line, m);
    twiddledDft<In>(x, roots);
  }

  DEVICE void turnOut(int task, int line, const TurnPoints& roots, TurnPoints& x) const {
    dft<kOut>(x);
    turnPoint(task, line, 0) = x[0];
    UNROLL for (int m = 1; m < S.turn; ++m) turnPoint(task, line, m) = x[m] * oriented<kOut>(roots[m]);
  }

 private:
  [[nodiscard]] DEVICE Complex& outerPoint(int task, int j) const {
    return points_[(j * S.middle + task / S.group()) * S.pitch() + task % S.group()];
  }

  DEVICE void storeOuter(int task, const OuterPoints& x) const {
    UNROLL for (int j = 0; j < S.outer; ++j) outerPoint(task, j) = x[j];
  }

  [[nodiscard]] DEVICE Complex& turnPoint(int task, int line, int m) const {
    return points_[task * S.pitch() + m * S.lines + line];
  }

  template <class Transform>
  DEVICE void forEachMiddleTask(Transform transform) const {
    forEachTask<S.middleTasks()>([&](int task, int) {
      const int outerOutput = task / S.group();
      Complex* const first = points_ + outerOutput * S.middle * S.pitch() + task % S.group();
      Complex x[S.middle];
      UNROLL for (int m = 0; m < S.middle; ++m) x[m] = first[m * S.pitch()];
      transform(x, middleRoots() + outerOutput);
      UNROLL for (int m = 0; m < S.middle; ++m) first[m * S.pitch()] = x[m];
    });
  }

  // In the best shapes, the points of one outer output belong to the same warp in the middle and in the turn.
  static DEVICE void syncWithTurn() {
    constexpr int kWarp = 32;
    if constexpr (S.group() == S.middle && kWarp % S.middle == 0) {
      syncWarp();
    } else {
      syncBlock();
    }
  }

  Complex* points_ = sharedMemory<Complex>();
  const Complex* turnRoots_;
};

}  // namespace culehmer::kernels
