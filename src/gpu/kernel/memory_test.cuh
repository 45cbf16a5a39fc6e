// One pass of -memtest over one chunk: checks what the pass before wrote, and writes anew.
#pragma once

#include "gpu/kernel/intrinsics.cuh"
#include "gpu/kernel/memory_test_arguments.cuh"

namespace culehmer::kernels {

// Every other pass writes the opposite of the one before, so that each bit keeps changing.
DEVICE unsigned long long patternAt(unsigned long long cell, MemoryPass pass) {
  const unsigned long long turn = pass.number / 2;
  unsigned long long bits = 0;
  if (pass.pattern == MemoryPattern::kCheckerboard) bits = 0x5555555555555555ULL << cell % 2;
  if (pass.pattern == MemoryPattern::kWalkingBit) bits = 1ULL << (cell + turn) % 64;
  if (pass.pattern == MemoryPattern::kAddress) bits = cell;
  if (pass.pattern == MemoryPattern::kRandom) {
    constexpr unsigned long long kGoldenRatio = 0x9e3779b97f4a7c15;
    bits = (cell + (turn << 40)) * kGoldenRatio;
    bits = (bits ^ bits >> 32) * kGoldenRatio;
  }
  return pass.number % 2 == 0 ? bits : ~bits;
}

DEVICE void testMemory(const MemoryTestArguments& arguments) {
  awaitPreviousKernel();
  const int first = blockIndex() * kMemoryTestThreads * kCellsPerThread + threadIndex();
  unsigned long long found[kCellsPerThread];
  UNROLL for (int i = 0; i < kCellsPerThread; ++i) found[i] = arguments.cells[first + i * kMemoryTestThreads];
  UNROLL for (int i = 0; i < kCellsPerThread; ++i) {
    const int index = first + i * kMemoryTestThreads;
    if (found[i] != patternAt(arguments.firstCell + index, arguments.before))
      addAtomically(arguments.errors, 1);
    arguments.cells[index] = patternAt(arguments.firstCell + index, arguments.now);
  }
}

}  // namespace culehmer::kernels
