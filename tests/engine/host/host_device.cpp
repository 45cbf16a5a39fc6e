#include "tests/engine/host/host_device.h"

#include <fftw3.h>
#include <fmt/format.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>
#include <vector>

#include "platform/shared_library.h"

namespace culehmer::test {
namespace {

// Builds are kept in the build folder under the digest of their source, so that tests share them.
std::filesystem::path buildForHost(const gpu::KernelSource& source) {
  std::string recipe = CULEHMER_HOST_KERNEL_COMMAND CULEHMER_STAND_IN_DIGEST + source.text();
  for (const gpu::EmbeddedHeader& header : gpu::embeddedHeaders()) recipe += header.text;
  const std::filesystem::path folder = CULEHMER_HOST_KERNEL_FOLDER;
  std::filesystem::path library = folder / fmt::format("{:016x}.so", std::hash<std::string>{}(recipe));
  if (std::filesystem::exists(library)) return library;

  std::filesystem::create_directories(folder);
  const std::string aside = (folder / fmt::format("{:08x}", std::random_device{}())).string();
  std::ofstream(aside + ".cpp") << source.text();
  const std::string command = fmt::format("{0} '{1}.cpp' -o '{1}'", CULEHMER_HOST_KERNEL_COMMAND, aside);
  // NOLINTNEXTLINE(bugprone-command-processor,cert-env33-c,concurrency-mt-unsafe): the build's own compiler
  if (std::system(command.c_str()) != 0) throw std::runtime_error("cannot compile " + source.function);
  std::filesystem::rename(aside, library);
  std::filesystem::remove(aside + ".cpp");
  return library;
}

class HostDevice final : public gpu::Device {
 public:
  HostDevice(BlockOrder order, AfterBlock afterBlock, std::shared_ptr<LateStores> memory)
      : order_(order), afterBlock_(std::move(afterBlock)), memory_(std::move(memory)) {}

  [[nodiscard]] const gpu::DeviceInfo& info() const override { return info_; }
  std::size_t freeBytes() override { return info_.memoryBytes; }

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    const auto memory = std::make_shared<std::vector<char>>(bytes);
    return {memory, memory->data()};
  }

  std::shared_ptr<void> allocatePinned(std::size_t bytes) override { return allocate(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
  void finish() override {}

  void prepare(std::span<const gpu::KernelSource> /*sources*/) override {}
  std::string fftVersion() override { return "FFTW"; }

  gpu::Launcher load(const gpu::KernelSource& source) override {
    auto library = platform::SharedLibrary::load(buildForHost(source).string());
    if (!library) throw std::runtime_error("cannot load " + source.function);
    return [library = std::make_shared<platform::SharedLibrary>(std::move(*library)), source, order = order_,
            afterBlock = afterBlock_, memory = memory_,
            recording = recording_](unsigned blocks, const void* arguments) {
      if (blocks % source.blocksInCluster != 0) throw std::logic_error("a cluster lacks blocks");
      if (*recording) return;
      if (memory) memory->startKernel();
      const auto stepIn = [&](int block) {
        if (afterBlock) afterBlock(source, arguments, block);
      };
      runGrid({static_cast<int>(blocks), source.threads, source.sharedBytes, order, stepIn, memory.get()},
              library->find<HostKernel>(gpu::KernelSource::kEntryPoint), arguments);
    };
  }

  gpu::Fft planFft(std::size_t points) override {
    return [points, recording = recording_](void* data, gpu::FftDirection direction) {
      if (*recording) return;
      auto* const values = static_cast<fftw_complex*>(data);
      const int sign = direction == gpu::FftDirection::kForward ? FFTW_FORWARD : FFTW_BACKWARD;
      fftw_plan plan = fftw_plan_dft_1d(static_cast<int>(points), values, values, sign, FFTW_ESTIMATE);
      fftw_execute(plan);
      fftw_destroy_plan(plan);
    };
  }

  // As on a card, the work is gone through once with nothing run, and that is when its kernels are loaded.
  gpu::Recording record(const std::function<void()>& work) override {
    *recording_ = true;
    work();
    *recording_ = false;
    return work;
  }

 private:
  BlockOrder order_;
  AfterBlock afterBlock_;
  std::shared_ptr<LateStores> memory_;
  gpu::DeviceInfo info_ = hostDeviceInfo();
  std::shared_ptr<bool> recording_ = std::make_shared<bool>(false);
};

}  // namespace

gpu::DeviceInfo hostDeviceInfo() {
  return {.name = "host",
          .capability = 90,
          .multiprocessors = 1,
          .fp32PerFp64 = 2,
          .sharedBytesPerBlock = std::size_t{227} << 10,
          .l2Bytes = std::size_t{50} << 20,
          .memoryBytes = std::size_t{16} << 30,
          .driverVersion = "none",
          .compilerVersion = "none"};
}

std::shared_ptr<gpu::Device> makeHostDevice(BlockOrder order, AfterBlock afterBlock) {
  return std::make_shared<HostDevice>(order, std::move(afterBlock), nullptr);
}

std::shared_ptr<gpu::Device> makeHostDevice(std::shared_ptr<LateStores> memory) {
  return std::make_shared<HostDevice>(BlockOrder::kRising, AfterBlock(), std::move(memory));
}

}  // namespace culehmer::test
