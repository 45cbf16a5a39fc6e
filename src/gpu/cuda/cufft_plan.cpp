#include "gpu/cuda/cufft_plan.h"

#include <cufft.h>

#include <utility>

#include "platform/locations.h"

namespace culehmer::gpu {
namespace {

// CUDA 13 dropped the cards before this one. Unlike NVRTC, cuFFT cannot be asked which cards it knows.
constexpr int kOldestCapabilityOfCuda13 = 75;

platform::SharedLibrary loadCufft(const Context& context) {
  const bool isOldCard = context.describe().capability < kOldestCapabilityOfCuda13;
  // cuFFT's major version is one behind its toolkit's.
  const int oldest = kOldestCudaMajor - 1;
  const int newest = isOldCard ? oldest : context.driver().majorVersion() - 1;
  for (const std::filesystem::path& file : toolkitLibraryCandidates("cufft", newest, oldest)) {
    if (auto library = platform::SharedLibrary::load(file.string())) return std::move(*library);
  }
  throw Unavailable(
      fmt::format("NVIDIA's cuFFT library was not found; put the CUDA Toolkit's {} beside this program",
                  platform::cudaLibraryFileName("cufft", newest)));
}

void check(cufftResult result, const char* call) {
  if (result == CUFFT_SUCCESS) return;
  if (result == CUFFT_ALLOC_FAILED) throw CardBusy(fmt::format("{} failed: out of memory", call));
  const std::string cause = fmt::format("{} failed with cuFFT error {}", call, static_cast<int>(result));
  if (result == CUFFT_INVALID_SIZE || result == CUFFT_NOT_SUPPORTED) throw PlanRefused(cause);
  throw CardLost(cause);
}

class Plan {
 public:
  Plan(std::shared_ptr<const Context> context, Owned<CUstream> stream, std::size_t points)
      : context_(std::move(context)), stream_(std::move(stream)), library_(loadCufft(*context_)) {
    check(CULEHMER_IMPORT(library_, cufftPlan1d)(&handle_, static_cast<int>(points), CUFFT_Z2Z, 1),
          "cufftPlan1d");
    owner_ = context_->own(&handle_, [destroy = destroy_](const cufftHandle* handle) { destroy(*handle); });
    check(CULEHMER_IMPORT(library_, cufftSetStream)(handle_, stream_.get()), "cufftSetStream");
  }

  void run(void* data, FftDirection direction) const {
    static_cast<void>(context_->driver());  // cuFFT works in the thread's current context
    auto* const points = static_cast<cufftDoubleComplex*>(data);
    const int sign = direction == FftDirection::kForward ? CUFFT_FORWARD : CUFFT_INVERSE;
    check(execute_(handle_, points, points, sign), "cufftExecZ2Z");
  }

 private:
  std::shared_ptr<const Context> context_;
  Owned<CUstream> stream_;
  platform::SharedLibrary library_;
  decltype(&cufftExecZ2Z) execute_ = CULEHMER_IMPORT(library_, cufftExecZ2Z);
  decltype(&cufftDestroy) destroy_ = CULEHMER_IMPORT(library_, cufftDestroy);
  cufftHandle handle_ = 0;
  std::shared_ptr<cufftHandle> owner_;
};

}  // namespace

std::string cufftVersion(const Context& context) {
  int version = 0;
  check(CULEHMER_IMPORT(loadCufft(context), cufftGetVersion)(&version), "cufftGetVersion");
  return fmt::format("{}.{}.{}", version / 1000, version % 1000 / 100, version % 100);
}

Fft planWithCufft(std::shared_ptr<const Context> context, Owned<CUstream> stream, std::size_t points) {
  const auto plan = std::make_shared<const Plan>(std::move(context), std::move(stream), points);
  return [plan](void* data, FftDirection direction) { plan->run(data, direction); };
}

}  // namespace culehmer::gpu
