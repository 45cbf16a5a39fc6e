#include "loop/stopwatch.h"

#include <algorithm>
#include <utility>

namespace culehmer {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{100};

// A busy computer can keep a thread waiting for this long.
constexpr Seconds kLongestGap{0.3};

}  // namespace

Stopwatch::Stopwatch(Now now) : now_(std::move(now)), watcher_([this] { watch(); }) {}

Stopwatch::~Stopwatch() {
  {
    const std::scoped_lock lock(mutex_);
    isOver_ = true;
    over_.notify_one();
  }
  watcher_.join();
}

Seconds Stopwatch::read() const {
  const std::scoped_lock lock(mutex_);
  look();
  return total_;
}

void Stopwatch::watch() {
  std::unique_lock lock(mutex_);
  while (!over_.wait_for(lock, kBetweenLooks, [&] { return isOver_; })) look();
}

void Stopwatch::look() const {
  const Clock::time_point now = now_();
  total_ += std::min<Seconds>(now - std::exchange(lastLook_, now), kLongestGap);
}

}  // namespace culehmer
