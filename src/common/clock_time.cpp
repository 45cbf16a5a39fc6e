#include "common/clock_time.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <cstdint>

namespace culehmer {

std::string clockTime(Seconds time) {
  const auto seconds = static_cast<std::uint64_t>(std::max(time.count(), 0.0));
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string calendarTime(Seconds time) {
  const auto days = std::chrono::floor<std::chrono::days>(time);
  if (days.count() < 1) return clockTime(time);
  return fmt::format("{}:{:%T}", days.count(), std::chrono::floor<std::chrono::seconds>(time - days));
}

}  // namespace culehmer
