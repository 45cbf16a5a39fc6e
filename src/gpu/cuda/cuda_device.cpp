// The Device that is a real card.
#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>
#include <map>
#include <set>
#include <thread>
#include <vector>

#include "gpu/cuda/compiler.h"
#include "gpu/cuda/context.h"
#include "gpu/cuda/cufft_plan.h"
#include "gpu/cuda/recording.h"
#include "gpu/kernel_cache.h"
#include "gpu/open_device.h"
#include "platform/locations.h"

namespace culehmer::gpu {
namespace {

// From these on, a kernel in a graph may start while the one before it ends: see awaitPreviousKernel.
constexpr int kOverlapCapability = 90;
constexpr int kOverlapDriverVersion = 12030;

CUdeviceptr address(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

DeviceInfo limited(DeviceInfo info, const DeviceLimits& limits) {
  if (limits.capability != 0) info.capability = std::min(info.capability, limits.capability);
  if (limits.sharedBytesPerBlock != 0) {
    info.sharedBytesPerBlock = std::min(info.sharedBytesPerBlock, limits.sharedBytesPerBlock);
  }
  return info;
}

class CudaDevice final : public Device {
 public:
  CudaDevice(std::string_view card, const DeviceLimits& limits)
      : context_(std::make_shared<Context>(card, limits.multiprocessors)),
        info_(limited(context_->describe(), limits)),
        compiler_(driver().majorVersion(), info_.capability),
        target_(compiler_.targetFor(info_.capability)),
        cache_(platform::cacheFolder()) {
    if (limits.capability != 0) target_.portable = true;  // the card cannot run a lesser one's machine code
    info_.compilerVersion = compiler_.version();
    info_.compilerFile = compiler_.file().string();
    CUstream stream = nullptr;
    driver().createStream(&stream, CU_STREAM_NON_BLOCKING);
    stream_ = context_->own(stream, driver().destroyStream.unchecked);
  }

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }

  std::size_t freeBytes() override {
    std::size_t free = 0;
    std::size_t total = 0;
    driver().getMemoryInfo(&free, &total);
    return free;
  }

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    CUdeviceptr start = 0;
    if (const std::size_t free = freeBytes(); bytes > free) {
      throw CardBusy(fmt::format("the card is out of memory: {} MiB more are needed and {} MiB are free",
                                 (bytes >> 20) + 1, free >> 20));
    }
    driver().allocate(&start, bytes);
    auto memory = context_->own(reinterpret_cast<void*>(start),  // NOLINT(performance-no-int-to-ptr)
                                [free = driver().free.unchecked](void* owned) { free(address(owned)); });
    driver().fill(start, static_cast<unsigned char>(0), bytes, stream_.get());
    return memory;
  }

  std::shared_ptr<void> allocatePinned(std::size_t bytes) override {
    void* memory = nullptr;
    driver().allocateHost(&memory, bytes);
    return context_->own(memory, driver().freeHost.unchecked);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    driver().copy(address(to), address(from), bytes, stream_.get());
  }

  void finish() override {
    while (!awake_.expired() && driver().queryStream.unchecked(stream_.get()) == CUDA_ERROR_NOT_READY) {
    }
    driver().awaitStream(stream_.get());
  }

  std::shared_ptr<void> stayAwake() override {
    std::shared_ptr<void> token = awake_.expired() ? std::make_shared<bool>() : awake_.lock();
    awake_ = token;
    return token;
  }

  void prepare(std::span<const KernelSource> sources) override {
    std::vector<KernelSource> wanted;
    std::set<std::string> seen;
    std::ranges::copy_if(sources, std::back_inserter(wanted), [&](const KernelSource& source) {
      return !prepared_.contains(source.text()) && seen.insert(source.text()).second;
    });
    std::vector<std::string> images(wanted.size());
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> workers(
        std::min<std::size_t>(wanted.size(), std::thread::hardware_concurrency() + 1));
    for (auto& worker : workers) {
      worker = std::async(std::launch::async, [&] {
        for (std::size_t i = next++; i < wanted.size(); i = next++) images[i] = imageOf(wanted[i]);
      });
    }
    for (auto& worker : workers) worker.get();
    for (std::size_t i = 0; i < wanted.size(); ++i) prepared_[wanted[i].text()] = std::move(images[i]);
  }

  Launcher load(const KernelSource& source) override {
    const std::string image = imageOf(source);
    CUmodule handle = nullptr;
    driver().loadModule(&handle, image.c_str());
    const Owned<CUmodule> module = context_->own(handle, driver().unloadModule.unchecked);
    CUfunction function = nullptr;
    driver().getFunction(&function, handle, KernelSource::kEntryPoint);
    driver().setFunctionAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                  static_cast<int>(source.sharedBytes));

    return [context = context_, stream = stream_, module, function, shape = launchShape(source),
            overlaps = kernelsOverlap()](unsigned blocks, const void* arguments) {
      CUlaunchAttribute overlap{};
      overlap.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
      overlap.value.programmaticStreamSerializationAllowed = 1;
      CUlaunchConfig config = shape;
      config.gridDimX = blocks;
      config.hStream = stream.get();
      config.attrs = &overlap;
      config.numAttrs = overlaps ? 1 : 0;
      void* parameter = const_cast<void*>(arguments);  // NOLINT(*-const-cast): the driver only reads it
      context->driver().launch(&config, function, &parameter, nullptr);
    };
  }

  Fft planFft(std::size_t points) override { return planWithCufft(context_, stream_, points); }

  std::string fftVersion() override { return cufftVersion(*context_); }

  Recording record(const std::function<void()>& work) override {
    return recordGraph(context_, stream_, work);
  }

 private:
  [[nodiscard]] const Driver& driver() const { return context_->driver(); }

  [[nodiscard]] std::string imageOf(const KernelSource& source) const {
    if (const auto found = prepared_.find(source.text()); found != prepared_.end()) return found->second;
    return cache_.get(recipe(source), [&] { return compiler_.compile(source, target_); });
  }

  [[nodiscard]] bool kernelsOverlap() const {
    return target_.capability >= kOverlapCapability && driver().version() >= kOverlapDriverVersion;
  }

  [[nodiscard]] std::string recipe(const KernelSource& source) const {
    std::string text = fmt::format("NVRTC {}, capability {}, portable {}\n{}", compiler_.version(),
                                   target_.capability, target_.portable, source.text());
    for (const EmbeddedHeader& header : embeddedHeaders()) text += header.text;
    return text;
  }

  static CUlaunchConfig launchShape(const KernelSource& source) {
    CUlaunchConfig shape{};
    shape.gridDimY = shape.gridDimZ = shape.blockDimY = shape.blockDimZ = 1;
    shape.blockDimX = source.threads;
    shape.sharedMemBytes = static_cast<unsigned>(source.sharedBytes);
    return shape;
  }

  std::shared_ptr<const Context> context_;
  DeviceInfo info_;
  Compiler compiler_;
  CompileTarget target_;
  KernelCache cache_;
  std::map<std::string, std::string> prepared_;  // images by their source; the family of kernels is finite
  Owned<CUstream> stream_;
  std::weak_ptr<void> awake_;
};

}  // namespace

std::string describeCompiler() {
  try {
    const Compiler compiler(CUDA_VERSION / 1000);
    return fmt::format("{}, from {}", compiler.version(), compiler.file().string());
  } catch (const Unavailable& cause) {
    return cause.what();
  }
}

std::size_t countCards() { return Driver().cards().size(); }

std::shared_ptr<Device> openDevice(std::string_view card, const DeviceLimits& limits) {
  return std::make_shared<CudaDevice>(card, limits);
}

}  // namespace culehmer::gpu
