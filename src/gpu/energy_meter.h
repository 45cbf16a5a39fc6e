// The mean power that a card draws from one moment on, by the card's own energy counter.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "common/clock_time.h"
#include "gpu/sensors.h"

namespace culehmer::gpu {

class EnergyMeter {
 public:
  // Any thread may call it. Only the first call counts.
  void start(const std::string& uuid) {
    const std::scoped_lock lock(mutex_);
    if (sensors_) return;
    joulesAtStart_ = sensors_.emplace(uuid).joules();
    start_ = Clock::now();
  }

  // Nothing if there is no counter, or after so short a time that its steps would hide the answer.
  [[nodiscard]] std::optional<double> watts() {
    constexpr Seconds kShortest{2};
    const std::scoped_lock lock(mutex_);
    if (!sensors_ || !joulesAtStart_ || Clock::now() - start_ < kShortest) return std::nullopt;
    const std::optional<double> now = sensors_->joules();
    return now ? std::optional((*now - *joulesAtStart_) / Seconds(Clock::now() - start_).count())
               : std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::optional<Sensors> sensors_;
  std::optional<double> joulesAtStart_;
  Clock::time_point start_;
};

}  // namespace culehmer::gpu
