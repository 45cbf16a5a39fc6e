// Host memory for moving registers to and from the card. It is slow to allocate, so it is used again.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

#include "gpu/device.h"

namespace culehmer {

class StagingPool {
 public:
  // Room for `words` words, which must be the same at every call. Any thread may let go of it, at any time.
  [[nodiscard]] std::shared_ptr<int> take(gpu::Device& device, std::size_t words) {
    std::shared_ptr<void> memory = spare_->exchange(nullptr);
    if (!memory) memory = device.allocatePinned(words * sizeof(int));
    return {static_cast<int*>(memory.get()), [memory, spare = spare_](int*) { spare->exchange(memory); }};
  }

 private:
  class Spare {
   public:
    std::shared_ptr<void> exchange(std::shared_ptr<void> memory) {
      const std::scoped_lock lock(mutex_);
      return std::exchange(memory_, std::move(memory));
    }

   private:
    std::mutex mutex_;
    std::shared_ptr<void> memory_;
  };

  std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

}  // namespace culehmer
