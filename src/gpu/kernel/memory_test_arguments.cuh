// What the host passes to the kernel of -memtest.
#pragma once

namespace culehmer::kernels {

enum class MemoryPattern : unsigned char { kSolid, kCheckerboard, kWalkingBit, kAddress, kRandom };
inline constexpr int kMemoryPatterns = 5;

// The default is all zeros, as new memory is.
struct MemoryPass {
  MemoryPattern pattern = MemoryPattern::kSolid;
  unsigned long long number = 0;
};

inline constexpr int kMemoryTestThreads = 256;
inline constexpr int kCellsPerThread = 8;

struct MemoryTestArguments {
  unsigned long long* cells;
  unsigned long long* errors;
  unsigned long long firstCell;  // counted over all chunks
  MemoryPass before, now;
};

}  // namespace culehmer::kernels
