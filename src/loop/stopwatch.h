// The time for which the program has really been running: without Ctrl-Z, a paused job or a sleeping
// computer.
//
// No system has one clock for that. But whatever suspends the program suspends a thread that looks at the
// clock ten times a second, which then finds a gap.
#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "common/clock_time.h"

namespace culehmer {

class Stopwatch {
 public:
  using Now = std::function<Clock::time_point()>;

  explicit Stopwatch(Now now);

  [[nodiscard]] Seconds read() const;

 private:
  Now now_;
  mutable std::mutex mutex_;
  mutable Clock::time_point lastLook_ = now_();
  mutable Seconds total_{};
  std::jthread watcher_;  // last, so that it is joined before the rest goes
};

}  // namespace culehmer
