// The kernel that takes a register's seal.
#pragma once

#include "engine/dwt/kernels/types.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// What a thread's words add to the seal. A sum is under 2^31 in size and a word has at most 28 bits, so
// Horner's rule stays within 64 bits.
template <long long Prime>
DEVICE unsigned sealOfRun(const SealArguments& arguments, unsigned long long first) {
  const unsigned long long length = arguments.length;
  const unsigned long long end = first + kSealRun < length ? first + kSealRun : length;
  const auto smallBits = static_cast<int>(arguments.exponent / length);
  const unsigned long long step = arguments.phases.step;
  long long sum = 0;
  for (unsigned long long word = end; word-- > first;) {
    const bool isBig = word * step < 0 - step;  // the next word's phase does not wrap
    sum = ((sum << (smallBits + (isBig ? 1 : 0))) + arguments.words[word]) % Prime;
  }
  const unsigned long long firstBit = (arguments.exponent * first + length - 1) / length;
  return static_cast<unsigned>((sum + Prime) * powerOfTwoModulo(firstBit, Prime) % Prime);
}

DEVICE void addUpSeal(const SealArguments& arguments) {
  const unsigned long long first = (1ULL * blockIndex() * kSealThreads + threadIndex()) * kSealRun;
  awaitPreviousKernel();
  const SealSums warp{{sumOverWarp(sealOfRun<sealPrime(0)>(arguments, first)),
                       sumOverWarp(sealOfRun<sealPrime(1)>(arguments, first))}};
  if (threadIndex() % kWarp != 0) return;
  UNROLL for (int i = 0; i < kSealPrimes; ++i) addAtomically(&arguments.sums->at[i], warp.at[i]);
}

}  // namespace culehmer::kernels
