// How long to keep trying something that may work later.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "common/clock_time.h"

namespace culehmer {

// Returns false, and soon, if a stop is requested meanwhile.
using Sleep = std::function<bool(Seconds)>;

class Patience {
 public:
  Patience(Seconds limit, Sleep sleep, Seconds pause = Seconds(1))
      : left_(limit), pause_(pause), sleep_(std::move(sleep)) {}

  // Pauses after a failure. False if the pauses have used up the limit, or a stop was requested.
  [[nodiscard]] bool awaitRetry() {
    if (left_ <= Seconds(0)) return false;
    const Seconds pause = std::min(left_, pause_);
    left_ -= pause;
    return sleep_(pause);
  }

 private:
  Seconds left_;
  Seconds pause_;
  Sleep sleep_;
};

}  // namespace culehmer
