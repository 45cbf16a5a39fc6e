#include "gpu/rationed_device.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "common/errors.h"

namespace culehmer::gpu {
namespace {

class RationedDevice final : public Device {
 public:
  using Count = std::atomic<std::size_t>;

  RationedDevice(std::shared_ptr<Device> whole, std::size_t mostBytes, std::shared_ptr<Count> taken)
      : whole_(std::move(whole)), info_(whole_->info()), taken_(std::move(taken)) {
    info_.memoryBytes = std::min(info_.memoryBytes, mostBytes);
  }

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }

  std::size_t freeBytes() override {
    return std::min(whole_->freeBytes(), info_.memoryBytes - std::min(info_.memoryBytes, taken_->load()));
  }

  [[nodiscard]] std::shared_ptr<Device> openQueue() const override {
    std::shared_ptr<Device> queue = whole_->openQueue();
    return queue ? std::make_shared<RationedDevice>(std::move(queue), info_.memoryBytes, taken_) : nullptr;
  }

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    const auto share = std::make_shared<Share>(taken_, bytes);
    if (*taken_ > info_.memoryBytes) {
      throw CardBusy(
          fmt::format("{} MiB more of the card's memory are needed, and CardMemory allows {} MiB in all",
                      (bytes >> 20) + 1, info_.memoryBytes >> 20));
    }
    share->memory = whole_->allocate(bytes);
    return {share, share->memory.get()};
  }

  std::shared_ptr<void> allocatePinned(std::size_t bytes) override { return whole_->allocatePinned(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { whole_->copy(to, from, bytes); }
  void finish() override { whole_->finish(); }
  std::shared_ptr<void> stayAwake() override { return whole_->stayAwake(); }
  void prepare(std::span<const KernelSource> sources) override { whole_->prepare(sources); }
  Launcher load(const KernelSource& source) override { return whole_->load(source); }
  Fft planFft(std::size_t points) override { return whole_->planFft(points); }
  std::string fftVersion() override { return whole_->fftVersion(); }
  Recording record(const std::function<void()>& work) override { return whole_->record(work); }

 private:
  // Counts as taken for as long as it lives.
  struct Share {
    Share(std::shared_ptr<Count> count, std::size_t size) : taken(std::move(count)), bytes(size) {
      *taken += bytes;
    }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { *taken -= bytes; }

    std::shared_ptr<Count> taken;
    std::size_t bytes;
    std::shared_ptr<void> memory;
  };

  std::shared_ptr<Device> whole_;
  DeviceInfo info_;
  std::shared_ptr<Count> taken_;
};

}  // namespace

std::shared_ptr<Device> rationed(std::shared_ptr<Device> device, std::size_t mostBytes) {
  return std::make_shared<RationedDevice>(std::move(device), mostBytes,
                                          std::make_shared<RationedDevice::Count>());
}

}  // namespace culehmer::gpu
