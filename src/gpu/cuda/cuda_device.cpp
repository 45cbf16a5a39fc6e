// The Device that is a real card.
#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "gpu/cuda/context.h"
#include "gpu/cuda/cufft_plan.h"
#include "gpu/cuda/modules.h"
#include "gpu/cuda/recording.h"
#include "gpu/open_device.h"

namespace culehmer::gpu {
namespace {

// In a graph, kernels overlap only from this driver on: see kOverlapCapability.
constexpr int kOverlapDriverVersion = 12030;

constexpr int kClusterCapability = 90;

CUdeviceptr address(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

DeviceInfo limited(DeviceInfo info, const DeviceLimits& limits) {
  if (limits.capability != 0) info.capability = std::min(info.capability, limits.capability);
  if (limits.sharedBytesPerBlock != 0) {
    info.sharedBytesPerBlock = std::min(info.sharedBytesPerBlock, limits.sharedBytesPerBlock);
    info.sharedBytesPerMultiprocessor = info.sharedBytesPerBlock;
  }
  return info;
}

class CudaDevice final : public Device {
 public:
  CudaDevice(std::shared_ptr<const Context> context, DeviceInfo info, std::shared_ptr<Modules> modules,
             bool plainLaunches)
      : context_(std::move(context)),
        info_(std::move(info)),
        modules_(std::move(modules)),
        plainLaunches_(plainLaunches) {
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

  [[nodiscard]] std::shared_ptr<Device> openQueue() const override {
    return std::make_shared<CudaDevice>(context_, info_, modules_, plainLaunches_);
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
    // A short wait is over sooner than two threads could hand it over and back.
    constexpr std::chrono::microseconds kShortWait{200};
    constexpr std::chrono::microseconds kLongestAwake = std::chrono::seconds(1);
    const auto bedtime = std::chrono::steady_clock::now() + (awake_.expired() ? kShortWait : kLongestAwake);
    while (driver().queryStream.unchecked(stream_.get()) != CUDA_SUCCESS) {
      if (std::chrono::steady_clock::now() < bedtime) continue;
      context_->await([stream = stream_](const Driver& calls) { calls.awaitStream(stream.get()); });
      return;
    }
  }

  std::shared_ptr<void> stayAwake() override {
    std::shared_ptr<void> token = awake_.expired() ? std::make_shared<bool>() : awake_.lock();
    awake_ = token;
    return token;
  }

  void prepare(std::span<const KernelSource> sources) override { modules_->images().prepare(sources); }

  Launcher load(const KernelSource& source) override {
    const Owned<CUmodule> module = modules_->load(source);
    CUfunction function = nullptr;
    driver().getFunction(&function, module.get(), KernelSource::kEntryPoint);
    driver().setFunctionAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                  static_cast<int>(source.sharedBytes));

    return [context = context_, stream = stream_, module, function, shape = launchShape(source),
            attributes = launchAttributes(source)](unsigned blocks, const void* arguments) mutable {
      CUlaunchConfig config = shape;
      config.gridDimX = blocks;
      config.hStream = stream.get();
      config.attrs = attributes.data();
      config.numAttrs = static_cast<unsigned>(attributes.size());
      void* parameter = const_cast<void*>(arguments);  // NOLINT(*-const-cast): the driver only reads it
      context->driver().launch(&config, function, &parameter, nullptr);
    };
  }

  Fft planFft(std::size_t points) override { return planWithCufft(context_, stream_, points); }

  std::string fftVersion() override { return cufftVersion(*context_); }

  Recording record(const std::function<void()>& work) override {
    return plainLaunches_ ? recordPlainly(context_, stream_, work) : recordGraph(context_, stream_, work);
  }

 private:
  [[nodiscard]] const Driver& driver() const { return context_->driver(); }

  [[nodiscard]] std::vector<CUlaunchAttribute> launchAttributes(const KernelSource& source) const {
    if (plainLaunches_) return {};
    const int capability = modules_->images().target().capability;
    std::vector<CUlaunchAttribute> attributes;
    if (capability >= kOverlapCapability && driver().version() >= kOverlapDriverVersion) {
      CUlaunchAttribute& overlap = attributes.emplace_back();
      overlap.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
      overlap.value.programmaticStreamSerializationAllowed = 1;
    }
    if (capability >= kClusterCapability && source.blocksInCluster > 1) {
      CUlaunchAttribute& cluster = attributes.emplace_back();
      cluster.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
      cluster.value.clusterDim = {.x = static_cast<unsigned>(source.blocksInCluster), .y = 1, .z = 1};
    }
    return attributes;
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
  std::shared_ptr<Modules> modules_;
  bool plainLaunches_;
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
  const auto context = std::make_shared<Context>(card, limits.multiprocessors);
  DeviceInfo info = limited(context->describe(), limits);
  // A card cannot run the machine code of the lesser one that it passes for.
  const auto modules = std::make_shared<Modules>(context, info.capability, limits.capability != 0);
  info.compilerVersion = modules->images().compiler().version();
  info.compilerFile = modules->images().compiler().file().string();
  return std::make_shared<CudaDevice>(context, std::move(info), modules, limits.plainLaunches);
}

}  // namespace culehmer::gpu
