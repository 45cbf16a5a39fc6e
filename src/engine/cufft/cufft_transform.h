// One set of points on a card, and all that takes them from words to their spectrum and back.
#pragma once

#include "engine/cufft/cufft_sources.h"
#include "engine/cufft/kernels/arguments.cuh"
#include "engine/dwt/weights.h"
#include "gpu/kernel.h"

namespace culehmer {

// Each step only queues its work.
class CufftTransform {
 public:
  CufftTransform(gpu::Device& device, const WordLayout& layout, const CufftSources& sources);

  [[nodiscard]] const gpu::Buffer<kernels::Complex>& points() const { return points_; }

  // As in CarryMode.
  void begin(gpu::Buffer<int>& words, kernels::IterationState* books);
  void carry(kernels::IterationState* books);
  void end(gpu::Buffer<int>& words, kernels::IterationState* books);

  void forward() { fft_(points_.data(), gpu::FftDirection::kForward); }
  void inverse() { fft_(points_.data(), gpu::FftDirection::kInverse); }

  // For a kernel that takes mirror pairs. They have no factor and no state yet.
  [[nodiscard]] kernels::ProductArguments pairArguments() const;
  [[nodiscard]] unsigned pairBlocks() const { return static_cast<unsigned>(blockRoots_.size()); }

 private:
  CufftTransform(gpu::Device& device, const WordLayout& layout, const CufftSources& sources,
                 const Weights<double>& weights, const PrecisePowers& roots);

  const kernels::CarryArguments& with(int* words, kernels::IterationState* books);

  int blocks_;
  gpu::Buffer<kernels::Complex> points_;
  gpu::Buffer<long long> edgeCarries_;
  WeightBuffers<double> blockWeights_, threadWeights_;
  gpu::Buffer<kernels::Complex> blockRoots_, threadNudges_;  // a thread's root is its block's, nudged
  gpu::Fft fft_;
  gpu::Kernel<kernels::CarryArguments> edges_, begin_, iterate_, end_;
  kernels::CarryArguments arguments_;
};

}  // namespace culehmer
