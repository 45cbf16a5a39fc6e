#include "gpu/watchdog.h"

#include <condition_variable>
#include <exception>
#include <thread>
#include <utility>

namespace culehmer::gpu {

struct Watchdog::Helper {
  void serve() {
    std::unique_lock lock(mutex);
    for (;;) {
      changed.wait(lock, [this] { return call || isDismissed; });
      if (!call) return;
      lock.unlock();
      try {
        call();
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      call = nullptr;
      changed.notify_all();
    }
  }

  bool completes(std::chrono::milliseconds limit, std::function<void()> next) {
    // The clock runs on while a process is suspended, but however long that is, it uses up only one slice.
    constexpr int kSlices = 20;
    std::unique_lock lock(mutex);
    call = std::move(next);
    changed.notify_all();
    for (int slice = 0; slice < kSlices; ++slice) {
      if (changed.wait_for(lock, limit / kSlices, [this] { return !call; })) return true;
    }
    return false;
  }

  void dismiss() {
    const std::scoped_lock lock(mutex);
    isDismissed = true;
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::function<void()> call;  // null once it has returned
  std::exception_ptr failure;
  bool isDismissed = false;
  std::thread thread;
};

Watchdog::~Watchdog() {
  for (const std::shared_ptr<Helper>& helper : idle_) {
    helper->dismiss();
    helper->thread.join();
  }
}

bool Watchdog::endsWithin(std::chrono::milliseconds limit, std::function<void()> call) {
  const std::shared_ptr<Helper> helper = takeHelper();
  if (!helper->completes(limit, std::move(call))) {
    helper->thread.detach();  // first, since with MinGW a thread may not end before it is detached
    helper->dismiss();
    return false;
  }
  const std::exception_ptr failure = std::exchange(helper->failure, nullptr);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(helper);
  if (failure) std::rethrow_exception(failure);
  return true;
}

std::shared_ptr<Watchdog::Helper> Watchdog::takeHelper() {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Helper> helper = idle_.empty() ? std::make_shared<Helper>() : idle_.back();
  if (idle_.empty()) {
    helper->thread = std::thread(&Helper::serve, helper);
  } else {
    idle_.pop_back();
  }
  return helper;
}

}  // namespace culehmer::gpu
