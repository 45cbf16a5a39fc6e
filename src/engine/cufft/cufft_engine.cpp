#include "engine/cufft/cufft_engine.h"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <utility>

#include "engine/cufft/kernels/arguments.cuh"
#include "engine/dwt/dwt_engine.h"
#include "engine/dwt/registers.h"
#include "engine/dwt/weights.h"
#include "gpu/kernel.h"

namespace culehmer {
namespace {

using kernels::CarryArguments;
using kernels::Complex;
using kernels::kCarryBlockWords;
using kernels::kCarryGroupWords;
using kernels::kCarryThreads;
using kernels::kProductThreads;

// Enough threads to keep the memory busy, each with the registers that it needs.
constexpr int kBlocksPerMultiprocessor = 4;

gpu::KernelSource carrySource(const std::string& function) {
  return {.header = "engine/cufft/kernels/carry.cuh",
          .function = function,
          .argumentType = "CarryArguments",
          .threads = kCarryThreads,
          .blocksPerMultiprocessor = kBlocksPerMultiprocessor,
          .sharedBytes = sizeof(kernels::CarryMemory)};
}

gpu::KernelSource carrySource(const char* mode, Workload workload) {
  return carrySource(
      fmt::format("carry<CarryMode::{}, {}, {}>", mode, workload.hasChecksums(), workload.triples));
}

struct Sources {
  Workload workload;
  gpu::KernelSource edges = carrySource(fmt::format("edgeCarries<{}>", workload.triples));
  gpu::KernelSource begin = carrySource("kBegin", workload);
  gpu::KernelSource iterate = carrySource("kIterate", workload);
  gpu::KernelSource end = carrySource("kEnd", workload);
  gpu::KernelSource product{.header = "engine/cufft/kernels/product.cuh",
                            .function = fmt::format("pointwiseProduct<{}>", workload.triples),
                            .argumentType = "ProductArguments",
                            .threads = kProductThreads,
                            .blocksPerMultiprocessor = kBlocksPerMultiprocessor};
};

int blocksFor(int items, int threads) { return (items + threads - 1) / threads; }

// The roots for the pointwise product: a thread's is its block's, nudged.
struct ProductRoots {
  gpu::Buffer<Complex> blockRoots;
  gpu::Buffer<Complex> threadNudges;
};

ProductRoots makeProductRoots(gpu::Device& device, int points) {
  const PrecisePowers roots = PrecisePowers::ofUnity(points);
  std::vector<Complex> blockRoots;
  for (int k = 0; k <= points / 2; k += kProductThreads) {
    const Complex root = roots.rounded(k);
    blockRoots.push_back({root.re / 4, root.im / 4});
  }
  std::vector<Complex> threadNudges(kProductThreads);
  for (int thread = 0; thread < kProductThreads; ++thread) threadNudges[thread] = roots.nudge(thread);
  return {.blockRoots = {device, blockRoots}, .threadNudges = {device, threadNudges}};
}

class CufftPipeline final : public Pipeline {
 public:
  CufftPipeline(gpu::Device& device, const WordLayout& layout, const Weights<double>& weights,
                const Sources& sources)
      : Pipeline(device),
        device_(&device),
        hasChecksums_(sources.workload.hasChecksums()),
        blocks_(static_cast<int>(layout.length() / kCarryBlockWords)),
        points_(device, layout.length() / 2),
        edgeCarries_(device, blocks_),
        blockWeights_(weights.forBlocks(device, blocks_, [](int block) { return block * kCarryBlockWords; })),
        threadWeights_(
            weights.forThreads(device, kCarryThreads, [](int thread) { return thread * kCarryGroupWords; })),
        roots_(makeProductRoots(device, static_cast<int>(points_.size()))),
        fft_(device.planFft(points_.size())),
        edges_(device, sources.edges, blocksFor(blocks_, kCarryThreads)),
        begin_(device, sources.begin, blocks_),
        iterate_(device, sources.iterate, blocks_),
        end_(device, sources.end, blocks_),
        product_(device, sources.product, static_cast<unsigned>(roots_.blockRoots.size())),
        arguments_{.points = points_.data(),
                   .words = nullptr,
                   .edgeCarries = edgeCarries_.data(),
                   .state = state().data(),
                   .blockWeights = blockWeights_.table(),
                   .threadWeights = threadWeights_.table(),
                   .geometry = layout.geometry(),
                   .blocks = blocks_,
                   .steps = {}} {
    for (int w = 0; w <= kCarryGroupWords; ++w) weights.setStep(arguments_.steps, w, w);
  }

  [[nodiscard]] std::string_view name() const override { return "cufft"; }

  void begin(gpu::Buffer<int>& words) override { begin_(with(words)); }
  void square() override { product(nullptr); }
  void multiply() override { product(factor().data()); }

  void carry() override {
    edges_(arguments_);
    iterate_(arguments_);
  }

  void end(gpu::Buffer<int>& words) override {
    edges_(arguments_);
    end_(with(words));
  }

  void keepFactor() override {
    fft_(points_.data(), gpu::FftDirection::kForward);
    factor().queueCopyFrom(points_);
  }

 private:
  [[nodiscard]] CarryArguments with(gpu::Buffer<int>& words) const {
    CarryArguments arguments = arguments_;
    arguments.words = words.data();
    return arguments;
  }

  gpu::Buffer<Complex>& factor() { return factor_ ? *factor_ : factor_.emplace(*device_, points_.size()); }

  void product(const Complex* factor) {
    fft_(points_.data(), gpu::FftDirection::kForward);
    product_({.spectrum = points_.data(),
              .factor = factor,
              .state = state().data(),
              .blockRoots = roots_.blockRoots.data(),
              .threadNudges = roots_.threadNudges.data(),
              .points = static_cast<int>(points_.size()),
              .hasChecksums = hasChecksums_});
    fft_(points_.data(), gpu::FftDirection::kInverse);
  }

  gpu::Device* device_;
  bool hasChecksums_;
  int blocks_;
  gpu::Buffer<Complex> points_;
  std::optional<gpu::Buffer<Complex>> factor_;
  gpu::Buffer<long long> edgeCarries_;
  WeightBuffers<double> blockWeights_;
  WeightBuffers<double> threadWeights_;
  ProductRoots roots_;
  gpu::Fft fft_;
  gpu::Kernel<CarryArguments> edges_;
  gpu::Kernel<CarryArguments> begin_;
  gpu::Kernel<CarryArguments> iterate_;
  gpu::Kernel<CarryArguments> end_;
  gpu::Kernel<kernels::ProductArguments> product_;
  CarryArguments arguments_;
};

}  // namespace

bool cufftHasLength(std::uint64_t length) {
  if (length == 0 || length > kCufftLongest || length % kCarryBlockWords != 0) return false;
  length /= kCarryBlockWords;
  for (const std::uint64_t prime : {2, 3, 5, 7}) {
    while (length % prime == 0) length /= prime;
  }
  return length == 1;
}

std::unique_ptr<Engine> makeCufftEngine(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                        std::uint64_t length, Workload workload) {
  if (!cufftHasLength(length) || exponent < kCufftFewestBits * length) {
    throw std::invalid_argument(fmt::format("cufft cannot hold {} bits in {} words", exponent, length));
  }
  const WordLayout layout(exponent, length);
  device->prepare(cufftKernels(workload));
  auto pipeline =
      std::make_unique<CufftPipeline>(*device, layout, Weights<double>(layout), Sources{workload});
  return makeDwtEngine(std::move(device), layout, std::move(pipeline), workload);
}

std::vector<gpu::KernelSource> cufftKernels(Workload workload) {
  const Sources sources{workload};
  std::vector needed{sources.edges, sources.begin, sources.iterate, sources.end, sources.product};
  if (workload.hasChecksums()) needed.push_back(sealingKernel());
  return needed;
}

}  // namespace culehmer
