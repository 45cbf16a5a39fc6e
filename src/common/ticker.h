// Does a chore again and again, on a thread of its own, for as long as it lives.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "common/clock_time.h"

namespace culehmer {

// Make it the last member of its owner, so that all that the chore uses is there for as long as it runs.
class Ticker {
 public:
  // The first time is after one `pause`. The chore must not throw.
  Ticker(Seconds pause, std::function<void()> chore)
      : thread_([this, pause, chore = std::move(chore)] {
          while (!endsWithin(pause)) chore();
        }) {}
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;

  ~Ticker() {
    {
      const std::scoped_lock lock(mutex_);
      isOver_ = true;
      over_.notify_one();
    }
    thread_.join();
  }

 private:
  bool endsWithin(Seconds time) {
    std::unique_lock lock(mutex_);
    return over_.wait_for(lock, time, [this] { return isOver_; });
  }

  std::mutex mutex_;
  bool isOver_ = false;  // not a stop token: with MinGW, ending a wait by one now and then hangs
  std::condition_variable over_;
  std::thread thread_;
};

}  // namespace culehmer
