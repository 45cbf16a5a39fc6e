// An array in a card's memory.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "gpu/device.h"

namespace culehmer::gpu {

template <class T>
class Buffer {
 public:
  // Filled with zeros.
  Buffer(Device& device, std::size_t size)
      : device_(&device), memory_(device.allocate(size * sizeof(T))), size_(size) {}

  Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size()) {
    upload(values.data());
  }

  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(Buffer&&) noexcept = default;
  ~Buffer() = default;

  // An address on the card, for a kernel's arguments.
  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }

  // Both move `size()` elements, after all queued work, and return when that is done.
  void upload(const T* from) { copyAndWait(data(), from); }
  void download(T* to) const { copyAndWait(to, data()); }

  void queueCopyFrom(const Buffer& other) { device_->copy(data(), other.data(), size_ * sizeof(T)); }

 private:
  void copyAndWait(T* to, const T* from) const {
    device_->finish();  // a copy that waits for the queue itself keeps a CPU core busy meanwhile
    device_->copy(to, from, size_ * sizeof(T));
    device_->finish();
  }

  Device* device_;
  std::shared_ptr<void> memory_;
  std::size_t size_;
};

}  // namespace culehmer::gpu
