// The pointwise product between cuFFT's forward and inverse transforms.
#pragma once

#include "engine/cufft/kernels/arguments.cuh"
#include "engine/dwt/kernels/advance.cuh"
#include "engine/dwt/kernels/mirror_pair.cuh"

namespace culehmer::kernels {

DEVICE Complex pairFactorOf(const ProductArguments& arguments) {
  return plusQuarter(nudged(loadConstant(arguments.blockRoots + blockIndex()),
                            loadConstant(arguments.threadNudges + threadIndex())));
}

DEVICE int mirrorOf(const ProductArguments& arguments, int k) { return k == 0 ? 0 : arguments.points - k; }

// A thread takes a frequency from 0 to n/2 and its mirror. Those two ends are their own mirrors.
template <bool Triples>
DEVICE void pointwiseProduct(const ProductArguments& arguments) {
  const int k = blockIndex() * kProductThreads + threadIndex();
  const int mirror = mirrorOf(arguments, k);
  const Complex factor = pairFactorOf(arguments);
  awaitPreviousKernel();
  if (k < kWarp) {
    advance(*arguments.state, arguments.hasChecksums);
    if constexpr (Triples) chooseMultiplier(*arguments.state);
  }
  if (2 * k > arguments.points) return;

  Complex a = arguments.spectrum[k];
  Complex b = conjugate(arguments.spectrum[mirror]);
  if (arguments.factor == nullptr) {
    squarePair(a, b, factor);
  } else {
    multiplyPair(a, b, arguments.factor[k], conjugate(arguments.factor[mirror]), factor);
  }
  arguments.spectrum[mirror] = conjugate(b);
  arguments.spectrum[k] = a;
}

}  // namespace culehmer::kernels
