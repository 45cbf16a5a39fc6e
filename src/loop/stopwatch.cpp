#include "loop/stopwatch.h"

#include <algorithm>
#include <condition_variable>
#include <utility>

namespace culehmer {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{100};

// A busy computer can keep a thread waiting for this long.
constexpr Seconds kLongestGap{0.3};

}  // namespace

Stopwatch::Stopwatch(Now now)
    : now_(std::move(now)), watcher_([this](const std::stop_token& stop) {
        std::mutex idle;
        std::unique_lock lock(idle);
        std::condition_variable_any alarm;
        while (!alarm.wait_for(lock, stop, kBetweenLooks, [&] { return stop.stop_requested(); }))
          static_cast<void>(read());
      }) {}

Seconds Stopwatch::read() const {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = now_();
  total_ += std::min<Seconds>(now - std::exchange(lastLook_, now), kLongestGap);
  return total_;
}

}  // namespace culehmer
