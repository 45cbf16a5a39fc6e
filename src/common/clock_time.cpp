#include "common/clock_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace culehmer {
namespace {

constexpr std::uint64_t kDay = 24 * std::uint64_t{3600};

std::uint64_t wholeSeconds(Seconds time) { return static_cast<std::uint64_t>(std::max(time.count(), 0.0)); }

}  // namespace

std::string clockTime(Seconds time) {
  const std::uint64_t seconds = wholeSeconds(time);
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string calendarTime(Seconds time) {
  const std::uint64_t seconds = wholeSeconds(time);
  if (seconds < kDay) return clockTime(time);
  return fmt::format("{}:{:02}:{:02}:{:02}", seconds / kDay, seconds / 3600 % 24, seconds / 60 % 60,
                     seconds % 60);
}

}  // namespace culehmer
