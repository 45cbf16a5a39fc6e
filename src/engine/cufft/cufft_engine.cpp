#include "engine/cufft/cufft_engine.h"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <utility>

#include "engine/cufft/cufft_spectra.h"
#include "engine/dwt/dwt_engine.h"
#include "engine/dwt/registers.h"

namespace culehmer {
namespace {

class CufftPipeline final : public Pipeline {
  using Points = gpu::Buffer<kernels::Complex>;

 public:
  CufftPipeline(gpu::Device& device, const WordLayout& layout, Workload workload)
      : Pipeline(device),
        device_(&device),
        hasChecksums_(workload.hasChecksums()),
        sources_(workload),
        transform_(device, layout, sources_),
        product_(device, sources_.product, transform_.pairBlocks()) {}

  [[nodiscard]] std::string_view name() const override { return "cufft"; }

  void begin(gpu::Buffer<int>& words) override { transform_.begin(words, state().data()); }
  void square() override { product(nullptr); }
  void multiply() override { product(factor().data()); }
  void carry() override { transform_.carry(state().data()); }
  void end(gpu::Buffer<int>& words) override { transform_.end(words, state().data()); }

  void keepFactor() override {
    transform_.forward();
    factor().queueCopyFrom(transform_.points());
  }

  std::unique_ptr<SpectrumSteps> openSpectra(std::size_t slots) override {
    return makeCufftSpectra(*device_, transform_, sources_, slots);
  }

 private:
  Points& factor() { return factor_ ? *factor_ : factor_.emplace(*device_, transform_.points().size()); }

  void product(const kernels::Complex* factor) {
    kernels::ProductArguments arguments = transform_.pairArguments();
    arguments.factor = factor;
    arguments.state = state().data();
    arguments.hasChecksums = hasChecksums_;
    transform_.forward();
    product_(arguments);
    transform_.inverse();
  }

  gpu::Device* device_;
  bool hasChecksums_;
  CufftSources sources_;
  CufftTransform transform_;
  std::optional<Points> factor_;
  gpu::Kernel<kernels::ProductArguments> product_;
};

}  // namespace

bool cufftHasLength(std::uint64_t length) {
  if (length == 0 || length > kCufftLongest || length % kernels::kCarryBlockWords != 0) return false;
  length /= kernels::kCarryBlockWords;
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
  auto pipeline = std::make_unique<CufftPipeline>(*device, layout, workload);
  return makeDwtEngine(std::move(device), layout, std::move(pipeline), workload);
}

std::vector<gpu::KernelSource> cufftKernels(Workload workload) {
  const CufftSources sources(workload);
  std::vector needed{sources.edges, sources.begin, sources.iterate, sources.end, sources.product};
  if (workload.keepsSpectra) needed.insert(needed.end(), {sources.keep, sources.restore});
  if (workload.hasChecksums()) needed.push_back(sealingKernel());
  return needed;
}

}  // namespace culehmer
