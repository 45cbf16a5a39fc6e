#include "engine/cufft/cufft_transform.h"

#include <vector>

namespace culehmer {
namespace {

using kernels::Complex;
using kernels::kCarryBlockWords;
using kernels::kCarryGroupWords;
using kernels::kCarryThreads;
using kernels::kProductThreads;

std::vector<Complex> blockRootsOf(const PrecisePowers& roots, std::size_t points) {
  std::vector<Complex> quarters;
  for (std::size_t k = 0; k <= points / 2; k += kProductThreads) {
    const Complex root = roots.rounded(k);
    quarters.push_back({root.re / 4, root.im / 4});
  }
  return quarters;
}

std::vector<Complex> threadNudgesOf(const PrecisePowers& roots) {
  std::vector<Complex> nudges(kProductThreads);
  for (int thread = 0; thread < kProductThreads; ++thread) nudges[thread] = roots.nudge(thread);
  return nudges;
}

}  // namespace

CufftTransform::CufftTransform(gpu::Device& device, const WordLayout& layout, const CufftSources& sources)
    : CufftTransform(device, layout, sources, Weights<double>(layout),
                     PrecisePowers::ofUnity(layout.length() / 2)) {}

CufftTransform::CufftTransform(gpu::Device& device, const WordLayout& layout, const CufftSources& sources,
                               const Weights<double>& weights, const PrecisePowers& roots)
    : blocks_(static_cast<int>(layout.length() / kCarryBlockWords)),
      points_(device, layout.length() / 2),
      edgeCarries_(device, blocks_),
      blockWeights_(weights.forBlocks(device, blocks_, [](int block) { return block * kCarryBlockWords; })),
      threadWeights_(
          weights.forThreads(device, kCarryThreads, [](int thread) { return thread * kCarryGroupWords; })),
      blockRoots_(device, blockRootsOf(roots, points_.size())),
      threadNudges_(device, threadNudgesOf(roots)),
      fft_(device.planFft(points_.size())),
      edges_(device, sources.edges, (blocks_ + kCarryThreads - 1) / kCarryThreads),
      begin_(device, sources.begin, blocks_),
      iterate_(device, sources.iterate, blocks_),
      end_(device, sources.end, blocks_),
      arguments_{.points = points_.data(),
                 .words = nullptr,
                 .edgeCarries = edgeCarries_.data(),
                 .state = nullptr,
                 .blockWeights = blockWeights_.table(),
                 .threadWeights = threadWeights_.table(),
                 .geometry = layout.geometry(),
                 .blocks = blocks_,
                 .steps = {}} {
  for (int w = 0; w <= kCarryGroupWords; ++w) weights.setStep(arguments_.steps, w, w);
}

void CufftTransform::begin(gpu::Buffer<int>& words, kernels::IterationState* books) {
  begin_(with(words.data(), books));
}

void CufftTransform::carry(kernels::IterationState* books) {
  edges_(with(nullptr, books));
  iterate_(arguments_);
}

void CufftTransform::end(gpu::Buffer<int>& words, kernels::IterationState* books) {
  edges_(with(words.data(), books));
  end_(arguments_);
}

kernels::ProductArguments CufftTransform::pairArguments() const {
  return {.spectrum = points_.data(),
          .factor = nullptr,
          .state = nullptr,
          .blockRoots = blockRoots_.data(),
          .threadNudges = threadNudges_.data(),
          .points = static_cast<int>(points_.size()),
          .hasChecksums = false};
}

const kernels::CarryArguments& CufftTransform::with(int* words, kernels::IterationState* books) {
  arguments_.words = words;
  arguments_.state = books;
  return arguments_;
}

}  // namespace culehmer
