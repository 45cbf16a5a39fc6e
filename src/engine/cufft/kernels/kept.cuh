// Between cuFFT's order of the frequencies and that of a kept spectrum, where mirrors lie together.
#pragma once

#include "engine/convolution/convolution.cuh"
#include "engine/cufft/kernels/product.cuh"
#include "engine/fused/fields/floating.cuh"

namespace culehmer::kernels {

inline constexpr int kPairsInRun = PairRun<Complex>::kPairs;

// In both, a thread takes a frequency and its mirror, as in pointwiseProduct.

DEVICE void keepSpectrum(const KeptArguments& arguments) {
  const int k = blockIndex() * kProductThreads + threadIndex();
  awaitPreviousKernel();
  if (2 * k > arguments.points) return;
  PairRun<Complex>& run = pairRunAt<Complex>(arguments.kept, k / kPairsInRun);
  run.a[k % kPairsInRun] = arguments.spectrum[k];
  run.b[k % kPairsInRun] = conjugate(arguments.spectrum[mirrorOf(arguments, k)]);
  if (arguments.pairFactors != nullptr) arguments.pairFactors[k] = pairFactorOf(arguments);
}

// Times another kept spectrum, if there is one.
DEVICE void restoreSpectrum(const KeptArguments& arguments) {
  const int k = blockIndex() * kProductThreads + threadIndex();
  awaitPreviousKernel();
  if (2 * k > arguments.points) return;
  const PairRun<Complex>& run = pairRunAt<Complex>(arguments.kept, k / kPairsInRun);
  Complex a = run.a[k % kPairsInRun];
  Complex b = run.b[k % kPairsInRun];
  if (arguments.keptFactor != nullptr) {
    const PairRun<Complex>& other = pairRunAt<Complex>(arguments.keptFactor, k / kPairsInRun);
    multiplyPair(a, b, other.a[k % kPairsInRun], other.b[k % kPairsInRun], pairFactorOf(arguments));
  }
  arguments.spectrum[mirrorOf(arguments, k)] = conjugate(b);
  arguments.spectrum[k] = a;
}

}  // namespace culehmer::kernels
