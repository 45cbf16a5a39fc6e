// The files that a bench leaves.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/warn.h"
#include "cufftbench/report/report.h"

namespace culehmer {

struct BenchFiles {
  std::filesystem::path tuning, report, chart;
};

// Time against exponent, with the lengths marked that are the fastest for some exponent.
std::string benchChart(const BenchReport& report);

// `stamp` tells this run's files from earlier ones, none of which is overwritten.
BenchFiles writeBenchFiles(const BenchReport& report, const Families& families,
                           const std::filesystem::path& folder, std::string_view stamp, const Warn& warn);

}  // namespace culehmer
