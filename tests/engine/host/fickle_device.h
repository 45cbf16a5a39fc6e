// The host as a card that a test can describe and spoil.
#pragma once

#include <memory>
#include <utility>

#include "gpu/open_device.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {

class FickleDevice final : public gpu::Device {
 public:
  gpu::DeviceInfo card = hostDeviceInfo();
  bool hasCufft = true;
  bool spoilsTransforms = false;
  std::size_t takenBytes = 0;  // by another program
  std::shared_ptr<void> lastAllocation;

  // For good, as with a real card: only a new process gets it back.
  void lose() { lost_ = true; }

  [[nodiscard]] const gpu::DeviceInfo& info() const override { return card; }
  std::size_t freeBytes() override {
    finish();
    return card.memoryBytes - takenBytes;
  }
  std::shared_ptr<void> allocate(std::size_t bytes) override {
    return lastAllocation = host_->allocate(bytes);
  }
  std::shared_ptr<void> allocatePinned(std::size_t bytes) override { return host_->allocatePinned(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { host_->copy(to, from, bytes); }
  void prepare(std::span<const gpu::KernelSource> /*sources*/) override {}
  gpu::Launcher load(const gpu::KernelSource& source) override { return host_->load(source); }
  std::string fftVersion() override {
    if (!hasCufft) throw gpu::Unavailable("there is no cuFFT");
    return host_->fftVersion();
  }
  gpu::Recording record(const std::function<void()>& work) override { return host_->record(work); }

  void finish() override {
    if (lost_) throw CardLost("the card fell off the bus");
  }

  // A spoilt transform doubles its results, which leaves the round-off as it was.
  gpu::Fft planFft(std::size_t points) override {
    return [fft = host_->planFft(points), points, spoilt = spoilsTransforms](void* data,
                                                                             gpu::FftDirection direction) {
      fft(data, direction);
      for (double& value : std::span(static_cast<double*>(data), spoilt ? 2 * points : 0)) value *= 2;
    };
  }

 private:
  bool lost_ = false;
  std::shared_ptr<gpu::Device> host_ = makeHostDevice();
};

}  // namespace culehmer::test
