// A comparison as a table and as a chart. The reports are called A, B, C and so on, and each is held against
// A.
#pragma once

#include <span>
#include <string>

#include "cufftbench/report/report.h"

namespace culehmer {

inline constexpr std::size_t kMostReports = 8;

struct ComparisonOutput {
  std::string table;  // ends with the verdicts
  std::string chart;
  bool residuesAgree = true;
  double slowest = 0;  // the largest of the reports' times over the first's
};

// Throws InputError if a report shares no length with the first.
ComparisonOutput presentComparison(std::span<const BenchReport> reports);

}  // namespace culehmer
