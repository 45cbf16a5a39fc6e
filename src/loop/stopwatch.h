// The time for which the program has really been running: without Ctrl-Z, a paused job or a sleeping
// computer.
//
// No system has one clock for that. But whatever suspends the program suspends a thread that looks at the
// clock ten times a second, which then finds a gap.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "common/clock_time.h"

namespace culehmer {

class Stopwatch {
 public:
  using Now = std::function<Clock::time_point()>;

  explicit Stopwatch(Now now);
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch();

  [[nodiscard]] Seconds read() const;

 private:
  void watch();
  void look() const;  // with the mutex held

  Now now_;
  mutable std::mutex mutex_;
  mutable Clock::time_point lastLook_ = now_();
  mutable Seconds total_{};
  // Not a stop token: with MinGW, ending a wait by one now and then hangs.
  bool isOver_ = false;
  std::condition_variable over_;
  std::thread watcher_;  // last, so that all else is there when it starts
};

}  // namespace culehmer
