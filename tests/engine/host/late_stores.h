// A memory in which a kernel's points may not yet have arrived when the next kernel loads them early.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <map>
#include <random>
#include <utility>

#include "tests/engine/host/host_thread.h"

namespace culehmer::test {

class LateStores final : public PointMemory {
 public:
  // So large a share of the loads that may get an old point do.
  explicit LateStores(double share) : isLate_(share) {}

  // Of the kernel before last, everything has then arrived.
  void startKernel() { previous_ = std::exchange(current_, {}); }

  [[nodiscard]] int oldPointsLoaded() const { return oldPointsLoaded_; }

  void beforeStore(const HostThread& thread, const void* at) override {
    Overwritten old{.block = thread.block, .thread = thread.thread};
    std::memcpy(old.point.data(), at, old.point.size());
    current_.emplace(at, old);
  }

  // It is in time only while the next kernel is held back.
  void fence(const HostThread& thread) override {
    if (thread.hasAllowedNext) return;
    std::erase_if(current_, [&](const auto& entry) {
      return entry.second.block == thread.block && entry.second.thread == thread.thread;
    });
  }

  const void* sourceOfLoad(const HostThread& thread, const void* at) override {
    const auto old = previous_.find(at);
    if (thread.hasAwaitedPrevious || old == previous_.end() || !isLate_(random_)) return at;
    ++oldPointsLoaded_;
    return old->second.point.data();
  }

 private:
  struct Overwritten {
    alignas(16) std::array<std::byte, 16> point{};
    int block = 0;
    int thread = 0;
  };

  std::map<const void*, Overwritten> previous_, current_;
  std::mt19937 random_{1};
  std::bernoulli_distribution isLate_;
  int oldPointsLoaded_ = 0;
};

}  // namespace culehmer::test
