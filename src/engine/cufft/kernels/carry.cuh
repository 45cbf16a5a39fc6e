// From cuFFT's inverse transform to its next forward one in one pass over memory, in place.
#pragma once

#include "engine/cufft/kernels/arguments.cuh"
#include "engine/dwt/kernels/carry_mode.cuh"
#include "engine/dwt/kernels/word_group.cuh"

namespace culehmer::kernels {

using CarryGroup = WordGroup<kCarryGroupWords>;

DEVICE GroupPlace placeOf(const CarryArguments& arguments, int block, int thread) {
  const Phases phases = arguments.phases;
  return {lookUp(arguments.blockWeights, block, phases.of(block * kCarryBlockWords)) *
              lookUp(arguments.threadWeights, thread, phases.of(thread * kCarryGroupWords)),
          arguments.forwardSteps, arguments.inverseSteps};
}

DEVICE long long roundGroup(const CarryArguments& arguments, int index, const GroupPlace& place,
                            CarryGroup& group, Rounder& rounder) {
  const int first = 2 * index;
  const Complex points[] = {arguments.points[first], arguments.points[first + 1]};
  return group.roundAndCarry(points, place, rounder);
}

// Runs first, with one thread for each block of `carry`, and works out the carry that leaves that block. Then
// no block has to wait for another, or read what another overwrites. 2^p is 1, so the last carry wraps round.
DEVICE void edgeCarries(const CarryArguments& arguments) {
  const int block = blockIndex() * kCarryThreads + threadIndex();
  awaitPreviousKernel();
  if (block >= arguments.blocks) return;
  constexpr int kLast = kCarryThreads - 1;
  CarryGroup group;
  Rounder unheeded;  // `carry` rounds the same words again
  arguments.edgeCarries[(block + 1) % arguments.blocks] =
      roundGroup(arguments, block * kCarryThreads + kLast, placeOf(arguments, block, kLast), group, unheeded);
}

DEVICE CarryGroup carriedGroup(const CarryArguments& arguments, int index, const GroupPlace& place) {
  auto* const carries = sharedMemory<long long>();  // into each thread
  const int subtrahendWord = arguments.state->current.subtrahendWord;
  const int subtrahend = arguments.state->current.subtrahend;
  const int worstSoFar = arguments.state->current.worstError;
  if (threadIndex() == 0) carries[0] = arguments.edgeCarries[blockIndex()];
  CarryGroup group;
  Rounder rounder;
  carries[threadIndex() + 1] = roundGroup(arguments, index, place, group, rounder);
  raiseTo(&arguments.state->current.worstError, rounder.worstError(), worstSoFar);
  syncBlock();
  group.absorb<kCarryGroupWords - 1>(carries[threadIndex()], place);
  group.subtract(subtrahendWord - index * kCarryGroupWords, subtrahend);
  return group;
}

template <CarryMode Mode>
DEVICE void carry(const CarryArguments& arguments) {
  const int index = blockIndex() * kCarryThreads + threadIndex();
  const GroupPlace place = placeOf(arguments, blockIndex(), threadIndex());
  auto* const resting = reinterpret_cast<CarryGroup*>(arguments.words);
  awaitPreviousKernel();
  const CarryGroup group = Mode == CarryMode::kBegin ? resting[index] : carriedGroup(arguments, index, place);
  if constexpr (Mode == CarryMode::kEnd) {
    resting[index] = group;
  } else {
    const int first = 2 * index;
    arguments.points[first] = group.weighted(0, place);
    arguments.points[first + 1] = group.weighted(1, place);
  }
}

}  // namespace culehmer::kernels
