// The time for which the program has really been running: without Ctrl-Z, a paused job or a sleeping
// computer.
//
// No system has one clock for that. But whatever suspends the program suspends a thread that looks at the
// clock ten times a second, which then finds a gap.
#pragma once

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>

#include "common/ticker.h"

namespace culehmer {

class Stopwatch {
 public:
  using Now = std::function<Clock::time_point()>;

  explicit Stopwatch(Now now) : now_(std::move(now)) {}

  [[nodiscard]] Seconds read() const {
    const std::scoped_lock lock(mutex_);
    const Clock::time_point now = now_();
    return total_ += std::min<Seconds>(now - std::exchange(lastLook_, now), kLongestGap);
  }

 private:
  static constexpr std::chrono::milliseconds kBetweenLooks{100};
  static constexpr Seconds kLongestGap{0.3};  // a busy computer can keep a thread waiting for this long

  Now now_;
  mutable std::mutex mutex_;
  mutable Clock::time_point lastLook_ = now_();
  mutable Seconds total_{};
  Ticker watcher_{kBetweenLooks, [this] { static_cast<void>(read()); }};
};

}  // namespace culehmer
