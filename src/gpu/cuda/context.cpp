#include "gpu/cuda/context.h"

#include <array>
#include <utility>

namespace culehmer::gpu {
namespace {

// A batch of squarings lasts about a second.
constexpr std::chrono::minutes kLongestWait{2};

[[noreturn]] void reportHang() {
  throw CardLost(fmt::format("the card has not answered for {} minutes", kLongestWait.count()));
}

}  // namespace

Context::Context(std::string_view card, unsigned multiprocessors) {
  const std::vector<CardIdentity> cards = driver_.cards();
  const int index = findCard(card, cards);
  identity_ = cards.at(index);
  driver_.getDevice(&device_, index);
  if (multiprocessors != 0) {
    createOnPart(multiprocessors);
    return;
  }
  multiprocessors_ = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  // By default the driver waits for the card by keeping a CPU core busy.
  driver_.createContext(&context_, CU_CTX_SCHED_BLOCKING_SYNC, device_);
  owner_.reset(context_, driver_.destroyContext.unchecked);
}

// By a "green" context. Only tests come here, so its functions are looked up late: older drivers lack them.
void Context::createOnPart([[maybe_unused]] unsigned multiprocessors) {
#if CUDA_VERSION >= 12040
#define LATE(name) driver_.late<decltype(name)>(#name)
  CUdevResource whole{};
  CUdevResource part{};
  unsigned parts = 1;
  CUdevResourceDesc description = nullptr;
  CUgreenCtx green = nullptr;
  LATE(cuDeviceGetDevResource)(device_, &whole, CU_DEV_RESOURCE_TYPE_SM);
  LATE(cuDevSmResourceSplitByCount)(&part, &parts, &whole, nullptr, 0U, multiprocessors);
  LATE(cuDevResourceGenerateDesc)(&description, &part, 1U);
  LATE(cuGreenCtxCreate)(&green, description, device_, CU_GREEN_CTX_DEFAULT_STREAM);
  owner_.reset(green, LATE(cuGreenCtxDestroy).unchecked);
  LATE(cuCtxFromGreenCtx)(&context_, green);
  multiprocessors_ = static_cast<int>(part.sm.smCount);
#undef LATE
#else
  throw Unavailable("using only part of a card needs a build with CUDA 12.4 or later");
#endif
}

const Driver& Context::driver() const {
  if (hasHung_) reportHang();
  driver_.setContext(context_);
  return driver_;
}

void Context::await(std::function<void(const Driver&)> call) const {
  if (watchdog_.endsWithin(kLongestWait,
                           [self = shared_from_this(), call = std::move(call)] { call(self->driver()); }))
    return;
  hasHung_ = true;
  reportHang();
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
      .multiprocessors = multiprocessors_,
      .fp32PerFp64 = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO),
      .hasWatchdog = attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0,
      .sharedBytesPerBlock =
          static_cast<std::size_t>(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)),
      .l2Bytes = static_cast<std::size_t>(attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)),
      .memoryBytes = memoryBytes,
      .driverVersion = fmt::format("{}.{}", driver_.majorVersion(), driver_.version() % 1000 / 10),
      .compilerVersion = {},
      .identity = identity_,
      .sharedBytesPerMultiprocessor =
          static_cast<std::size_t>(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)),
  };
}

int Context::attribute(CUdevice_attribute which) const {
  int value = 0;
  driver_.getAttribute(&value, which, device_);
  return value;
}

}  // namespace culehmer::gpu
