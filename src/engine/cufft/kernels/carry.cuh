// From cuFFT's inverse transform to its next forward one in one pass over memory, in place.
#pragma once

#include "engine/cufft/kernels/arguments.cuh"
#include "engine/dwt/kernels/carry_mode.cuh"
#include "engine/dwt/kernels/word_group.cuh"

namespace culehmer::kernels {

using CarryGroup = WordGroup<kCarryGroupWords>;

DEVICE GroupPlace<double> placeOf(const CarryArguments& arguments, int block, int thread) {
  const Phases phases = arguments.geometry.phases;
  return placeAt(lookUp(arguments.blockWeights, block, phases.of(block * kCarryBlockWords)) *
                     lookUp(arguments.threadWeights, thread, phases.of(thread * kCarryGroupWords)),
                 arguments.steps, 0);
}

template <bool Triples>
DEVICE long long roundGroup(const CarryArguments& arguments, int index, const GroupPlace<double>& place,
                            CarryGroup& group, Rounder<double>& rounder, TaskSums& sums) {
  const int first = 2 * index;
  const Complex points[] = {arguments.points[first], arguments.points[first + 1]};
  if constexpr (Triples) {
    return group.roundAndCarry(points, place, rounder, sums, arguments.state->tripling.multiplier);
  } else {
    return group.roundAndCarry(points, place, rounder, sums);
  }
}

// Runs first, with one thread for each block of `carry`, and works out the carry that leaves that block. Then
// no block has to wait for another, or read what another overwrites. 2^p is 1, so the last carry wraps round.
template <bool Triples>
DEVICE void edgeCarries(const CarryArguments& arguments) {
  const int block = blockIndex() * kCarryThreads + threadIndex();
  awaitPreviousKernel();
  if (block >= arguments.blocks) return;
  constexpr int kLast = kCarryThreads - 1;
  CarryGroup group;
  Rounder<double> unheeded;  // `carry` rounds the same words again
  TaskSums uncounted;
  arguments.edgeCarries[(block + 1) % arguments.blocks] = roundGroup<Triples>(
      arguments, block * kCarryThreads + kLast, placeOf(arguments, block, kLast), group, unheeded, uncounted);
}

template <bool Triples>
DEVICE CarryGroup carriedGroup(const CarryArguments& arguments, int index, const GroupPlace<double>& place,
                               TaskSums& sums) {
  auto* const carries = sharedMemory<CarryMemory>()->carries;
  const int subtrahendWord = arguments.state->current.subtrahendWord;
  const int subtrahend = arguments.state->current.subtrahend;
  const int worstSoFar = arguments.state->current.worstError;
  if (threadIndex() == 0) carries[0] = arguments.edgeCarries[blockIndex()];
  CarryGroup group;
  Rounder<double> rounder;
  carries[threadIndex() + 1] = roundGroup<Triples>(arguments, index, place, group, rounder, sums);
  raiseTo(&arguments.state->current.worstError, bitsOf(rounder.worstError()), worstSoFar);
  syncBlock();
  group.absorb<kCarryGroupWords - 1>(carries[threadIndex()], place, sums);
  group.subtract(subtrahendWord - index * kCarryGroupWords, subtrahend);
  return group;
}

template <CarryMode Mode, bool HasChecksums, bool Triples>
DEVICE void carry(const CarryArguments& arguments) {
  const int index = blockIndex() * kCarryThreads + threadIndex();
  const GroupPlace<double> place = placeOf(arguments, blockIndex(), threadIndex());
  auto* const resting = reinterpret_cast<CarryGroup*>(arguments.words);
  awaitPreviousKernel();
  ThreadTally tally;
  TaskSums sums;
  CarryGroup group =
      Mode == CarryMode::kBegin ? resting[index] : carriedGroup<Triples>(arguments, index, place, sums);
  if (Mode == CarryMode::kEnd) resting[index] = group;
  group.doubleAndAddUp(0, place, sums);
  group.doubleAndAddUp(1, place, sums);
  tally.add(sums, checksumPlaceOf(arguments.geometry.checksums, index * kCarryGroupWords, place.base.phase));
  if constexpr (Mode != CarryMode::kEnd) {
    const int first = 2 * index;
    arguments.points[first] = group.weighted<Complex>(0, place);
    arguments.points[first + 1] = group.weighted<Complex>(1, place);
  }
  if constexpr (HasChecksums) {
    auto& tallies = sharedMemory<CarryMemory>()->tallies;
    tally.share<Mode>(tallies);
    syncBlock();
    postTallies<Mode>(tallies, *arguments.state);
  }
}

}  // namespace culehmer::kernels
