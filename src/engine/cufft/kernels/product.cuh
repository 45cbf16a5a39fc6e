// The pointwise product between cuFFT's forward and inverse transforms.
#pragma once

#include "engine/cufft/kernels/arguments.cuh"
#include "engine/dwt/kernels/advance.cuh"
#include "engine/dwt/kernels/mirror_pair.cuh"

namespace culehmer::kernels {

// A thread takes a frequency from 0 to n/2 and its mirror. Those two ends are their own mirrors.
struct Mirrors {
  int k, mirror;
  Complex factor;
};

DEVICE Mirrors mirrorsOf(const ProductArguments& arguments) {
  const int k = blockIndex() * kProductThreads + threadIndex();
  return {.k = k,
          .mirror = k == 0 ? 0 : arguments.points - k,
          .factor = plusQuarter(nudged(loadConstant(arguments.blockRoots + blockIndex()),
                                       loadConstant(arguments.threadNudges + threadIndex())))};
}

template <bool Triples>
DEVICE void pointwiseProduct(const ProductArguments& arguments) {
  const auto [k, mirror, factor] = mirrorsOf(arguments);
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
