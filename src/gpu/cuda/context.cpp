#include "gpu/cuda/context.h"

#include <array>

namespace culehmer::gpu {

Context::Context(int index) {
  int count = 0;
  driver_.countDevices(&count);
  if (index < 0 || index >= count) {
    throw Unavailable(fmt::format("there is no card {}: this machine has {}, numbered from 0", index, count));
  }
  driver_.getDevice(&device_, index);
  // By default the driver waits for the card by keeping a CPU core busy.
  driver_.setContextFlags(device_, CU_CTX_SCHED_BLOCKING_SYNC);
  driver_.retainContext(&context_, device_);
}

Context::~Context() { driver_.releaseContext.unchecked(device_); }

const Driver& Context::driver() const {
  driver_.setContext(context_);
  return driver_;
}

DeviceInfo Context::describe() const {
  std::array<char, 256> name{};
  driver_.getName(name.data(), static_cast<int>(name.size()), device_);
  std::size_t freeBytes = 0;
  std::size_t memoryBytes = 0;
  driver().getMemoryInfo(&freeBytes, &memoryBytes);
  return {
      .name = name.data(),
      .capability = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                    attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
      .multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
      .fp32PerFp64 = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO),
      .hasWatchdog = attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0,
      .sharedBytesPerBlock =
          static_cast<std::size_t>(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)),
      .l2Bytes = static_cast<std::size_t>(attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)),
      .memoryBytes = memoryBytes,
  };
}

int Context::attribute(CUdevice_attribute which) const {
  int value = 0;
  driver_.getAttribute(&value, which, device_);
  return value;
}

}  // namespace culehmer::gpu
