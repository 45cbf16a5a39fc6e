// The text of progress lines.
#pragma once

#include <cstdint>
#include <ctime>
#include <string>
#include <string_view>

#include "common/clock_time.h"
#include "loop/user_link.h"

namespace culehmer {

struct Report {
  Progress progress;
  double error = 0;  // the round-off to show
  Seconds timeLeft{};
  std::tm localTime{};
};

// CUDALucas's line, with our name in it.
std::string classicLine(const Report& report);

// `format` with the % codes of OutputString filled in (docs/using/usage.md).
std::string customLine(std::string_view format, const Report& report);

// "Starting M..." or "Continuing M...".
std::string startLine(const Progress& progress);

}  // namespace culehmer
