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
