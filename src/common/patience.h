// How long to keep trying something that may work later.
#pragma once

#include <algorithm>
#include <functional>
#include <thread>
#include <utility>

#include "common/clock_time.h"

namespace culehmer {

// Returns false, and soon, if a stop is requested meanwhile.
using Sleep = std::function<bool(Seconds)>;

inline bool sleepUnless(const std::function<bool()>& stopRequested, Seconds time) {
  const auto end = Clock::now() + time;
  while (Clock::now() < end && !stopRequested()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return !stopRequested();
}

class Patience {
 public:
  Patience(Seconds limit, Sleep sleep) : left_(limit), sleep_(std::move(sleep)) {}

  // Pauses a second after a failure. False if the pauses have used up the limit, or a stop was requested.
  [[nodiscard]] bool awaitRetry() {
    if (left_ <= Seconds(0)) return false;
    const Seconds pause = std::min(left_, Seconds(1));
    left_ -= pause;
    return sleep_(pause);
  }

 private:
  Seconds left_;
  Sleep sleep_;
};

}  // namespace culehmer
