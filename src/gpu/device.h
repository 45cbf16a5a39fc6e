// A card as the engines see it. Tests put the host behind the same interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "gpu/card_name.h"
#include "gpu/kernel_source.h"

namespace culehmer::gpu {

// From this compute capability on, a kernel may start while the one before it ends: see awaitPreviousKernel.
inline constexpr int kOverlapCapability = 90;

struct DeviceInfo {
  std::string name;
  int capability = 0;  // 90 for compute capability 9.0
  int multiprocessors = 0;
  int fp32PerFp64 = 0;  // how many times faster single precision is
  bool hasWatchdog = false;
  std::size_t sharedBytesPerBlock = 0;
  std::size_t l2Bytes = 0;
  std::size_t memoryBytes = 0;
  std::string driverVersion;    // the CUDA version that the driver is for, such as "13.0"
  std::string compilerVersion;  // NVRTC's
  std::string compilerFile{};
  CardIdentity identity{};
  std::size_t sharedBytesPerMultiprocessor = SIZE_MAX;
};

enum class FftDirection : std::uint8_t { kForward, kInverse };

// Each of these owns what it needs on the card, and may outlive the Device. Calling one queues its work.
using Launcher = std::function<void(unsigned blocks, const void* arguments)>;
using Fft = std::function<void(void* data, FftDirection direction)>;
using Recording = std::function<void()>;

// One card and one queue of work, which runs in order. A failure is a DeviceError.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  [[nodiscard]] virtual const DeviceInfo& info() const = 0;
  [[nodiscard]] virtual std::size_t freeBytes() = 0;

  // The same card with another queue, whose work runs beside this one's, for another thread to use. Null if
  // there can be no other.
  [[nodiscard]] virtual std::shared_ptr<Device> openQueue() const { return nullptr; }

  // Memory on the card, filled with zeros.
  [[nodiscard]] virtual std::shared_ptr<void> allocate(std::size_t bytes) = 0;

  // Memory on the host that the card can fill at full speed.
  [[nodiscard]] virtual std::shared_ptr<void> allocatePinned(std::size_t bytes) = 0;

  // Between any two of these kinds of memory, or the host's own. The copy is done when `finish` returns.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;

  // Sleeps until the queue is empty. A card that takes minutes over it counts as lost.
  virtual void finish() = 0;

  // A sleep can end a millisecond late, which spoils a short timing. While the token from this call lives,
  // `finish` keeps a CPU core busy instead.
  [[nodiscard]] virtual std::shared_ptr<void> stayAwake() { return nullptr; }

  // Compiles side by side, so that loading these is then quick. Throws Interrupted for a stop.
  virtual void prepare(std::span<const KernelSource> sources) = 0;

  [[nodiscard]] virtual Launcher load(const KernelSource& source) = 0;

  // A complex double-precision transform, in place and unscaled.
  [[nodiscard]] virtual Fft planFft(std::size_t points) = 0;

  // Such as "12.0.0". Throws where there is no cuFFT.
  [[nodiscard]] virtual std::string fftVersion() = 0;

  // Notes the launches and transforms of `work` without running them, to be queued later for the price of
  // one launch. A device that cannot do so calls `work` each time instead. Whatever `work` uses must outlive
  // the recording.
  [[nodiscard]] virtual Recording record(const std::function<void()>& work) = 0;
};

}  // namespace culehmer::gpu
