// What the host passes to the kernels that run between cuFFT's transforms.
#pragma once

#include "engine/dwt/kernels/types.cuh"

namespace culehmer::kernels {

// A block has 1K words, which divides every length.
inline constexpr int kCarryThreads = 256;
inline constexpr int kCarryGroupWords = 4;
inline constexpr int kCarryBlockWords = kCarryThreads * kCarryGroupWords;

// A block's shared memory.
struct CarryMemory {
  Tally tallies[kCarryThreads / kWarp];
  long long carries[kCarryThreads + 1];  // into each thread
};

struct CarryArguments {
  Complex* points;
  int* words;
  long long* edgeCarries;  // into each block, from the one below
  IterationState* state;
  WeightTable<double> blockWeights;  // the inverses also undo the transforms' scaling
  WeightTable<double> threadWeights;
  WordGeometry geometry;
  int blocks;
  Steps<double, kCarryGroupWords + 1> steps;
};

inline constexpr int kProductThreads = 256;

struct ProductArguments {
  Complex* spectrum;
  const Complex* factor;  // null for a square
  IterationState* state;
  const Complex* blockRoots;    // w^k / 4 for each block's first k
  const Complex* threadNudges;  // w^thread − 1
  int points;
  bool hasChecksums;
};

struct KeptArguments : ProductArguments {
  Complex* kept;
  Complex* keptFactor;   // or null
  Complex* pairFactors;  // are written, unless this is null
};

}  // namespace culehmer::kernels
