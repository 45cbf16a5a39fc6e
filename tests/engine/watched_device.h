// Any Device, with its buffers in plain view and a test's hand on its copies and its work.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "gpu/device.h"

namespace culehmer::test {

class WatchedDevice final : public gpu::Device {
 public:
  explicit WatchedDevice(std::shared_ptr<gpu::Device> device) : device_(std::move(device)) {}

  std::vector<std::span<char>> buffers;  // addresses on the card, in the order of their making
  std::function<void(std::span<char> copied)> afterCopy;
  std::function<void(const gpu::KernelSource& kernel)> afterLaunch;
  bool dropsWork = false;

  [[nodiscard]] const gpu::DeviceInfo& info() const override { return device_->info(); }
  std::size_t freeBytes() override { return device_->freeBytes(); }
  std::shared_ptr<void> allocatePinned(std::size_t bytes) override { return device_->allocatePinned(bytes); }
  void finish() override { device_->finish(); }
  void prepare(std::span<const gpu::KernelSource> sources) override { device_->prepare(sources); }
  std::string fftVersion() override { return device_->fftVersion(); }
  gpu::Recording record(const std::function<void()>& work) override { return device_->record(work); }

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    std::shared_ptr<void> memory = device_->allocate(bytes);
    buffers.emplace_back(static_cast<char*>(memory.get()), bytes);
    return memory;
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    device_->copy(to, from, bytes);
    if (afterCopy) afterCopy({static_cast<char*>(to), bytes});
  }

  gpu::Launcher load(const gpu::KernelSource& source) override {
    return [this, source, launch = device_->load(source)](unsigned blocks, const void* arguments) {
      if (!dropsWork) launch(blocks, arguments);
      if (afterLaunch) afterLaunch(source);
    };
  }

  gpu::Fft planFft(std::size_t points) override {
    return [this, fft = device_->planFft(points)](void* data, gpu::FftDirection direction) {
      if (!dropsWork) fft(data, direction);
    };
  }

 private:
  std::shared_ptr<gpu::Device> device_;
};

}  // namespace culehmer::test
