// How the threads of a block share out a stage, and what they keep in shared memory.
#pragma once

#include "engine/fused/passes/arguments.cuh"
#include "engine/fused/passes/plan.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

DEVICE bool isAmongFirstBlocks(const Hints& hints) { return blockIndex() < hints.firstBlocks; }

// The first blocks of a pass are all let go at once. Started one after another, they take turns at the memory
// and the arithmetic units instead of queueing for each together. Those before `first` have gone ahead.
DEVICE void stagger(const Hints& hints, int first = 0) {
  if (isAmongFirstBlocks(hints)) idleFor((blockIndex() - first) * hints.staggerCycles);
}

// Calls work(Field{}) for each of the fields.
template <class Fields, class Work>
DEVICE void forEachField(Work work) {
  work(typename Fields::First{});
  if constexpr (!kIsSame<typename Fields::First, typename Fields::Last>) work(typename Fields::Last{});
}

constexpr int roundsFor(Shape shape, int tasks) { return (tasks + shape.threads - 1) / shape.threads; }

// Calls work(task, round) for this thread's share of the tasks. The round that leaves threads idle comes
// first. Otherwise the compiler may put its loads behind the arithmetic of the others, and they wait twice.
template <Shape S, int Tasks, class Work>
DEVICE void forEachTask(Work work) {
  UNROLL for (int round = roundsFor(S, Tasks) - 1; round >= 0; --round) {
    const int task = round * S.threads + threadIndex();
    if ((round + 1) * S.threads <= Tasks || task < Tasks) work(task, round);
  }
}

// Each thread copies the entries that forEachTask gives it.
template <Shape S, int Entries, class T>
DEVICE void startCopies(T* shared, const T* global) {
  forEachTask<S, Entries>([&](int entry, int) { startCopy(shared + entry, global + entry); });
}

// All that a thread reads from global memory and writes back, so that it can be asked for at once.
template <Shape S, class Fields>
using OuterPoints = Fields::Point[roundsFor(S, S.outerTasks())][S.outer];

// The start of a block's shared memory. The fields use the room for points one after the other.
template <Shape S, class Fields>
struct TileMemory {
  template <class Field>
  struct MiddleRoots {
    Field::Root roots[S.middleRoots()];
  };

  Fields::Last::Point points[SharedLayout{S, sizeof(typename Fields::Last::Point)}.points()];
  Fields::template Each<MiddleRoots> middleRoots;
};

}  // namespace culehmer::kernels
