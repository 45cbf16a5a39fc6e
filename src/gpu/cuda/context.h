// A context on a card, which everything made in it keeps alive. It is our own and not the card's primary one,
// which cuFFT would hold on to after a failure.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <type_traits>

#include "gpu/cuda/driver.h"
#include "gpu/device.h"
#include "gpu/watchdog.h"

namespace culehmer::gpu {

// A driver's handle, which is a pointer, with an owner.
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

class Context : public std::enable_shared_from_this<Context> {
 public:
  // With only so many of the card's multiprocessors, or all for 0. Throws Unavailable.
  Context(std::string_view card, unsigned multiprocessors);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  // The driver, with this context current on the calling thread.
  [[nodiscard]] const Driver& driver() const;

  // Makes a call that sleeps until the card has done something. If that takes minutes, the card has hung:
  // this and every later call throw CardLost, and nothing is released, since that would wait for the card
  // too. `call` must own what it uses.
  void await(std::function<void(const Driver&)> call) const;

  [[nodiscard]] DeviceInfo describe() const;

  // `release` is called with the handle, in this context, when its last owner goes.
  template <class T, class Release>
  [[nodiscard]] std::shared_ptr<T> own(T* handle, Release release) const {
    return std::shared_ptr<T>(handle, [self = shared_from_this(), release](T* owned) {
      if (self->hasHung_) return;
      self->driver_.setContext.unchecked(self->context_);
      release(owned);
    });
  }

 private:
  void createOnPart(unsigned multiprocessors);
  [[nodiscard]] int attribute(CUdevice_attribute which) const;

  Driver driver_;
  CardIdentity identity_;
  CUdevice device_ = 0;
  CUcontext context_ = nullptr;
  std::shared_ptr<void> owner_;
  int multiprocessors_ = 0;
  mutable std::atomic<bool> hasHung_ = false;
  mutable Watchdog watchdog_;  // last, so that its threads end before the context does
};

}  // namespace culehmer::gpu
