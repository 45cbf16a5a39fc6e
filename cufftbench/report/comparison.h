// --compare: is another build or card faster, and is its error smaller?
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cufftbench/report/report.h"

namespace culehmer {

// The second build's figure over the first's.
struct Ratio {
  double value = 1;
  double noise = 0;  // a value within this of 1 could be chance

  [[nodiscard]] bool isNoise() const { return value <= 1 + noise && value >= 1 / (1 + noise); }
};

struct ComparedChoice {
  Measurement first, second;
  Ratio time, error;
  std::optional<EngineChoice> firstChoice, secondChoice;  // for the largest exponent that both can run so

  [[nodiscard]] bool residuesAgree() const { return first.res64 == second.res64; }
  [[nodiscard]] bool choiceChanges() const;
};

// The choices that both reports measured on the same exponent.
std::vector<ComparedChoice> compareReports(const BenchReport& first, const BenchReport& second);

// The second's time over the first's, in the geometric mean. `rows` is not empty.
double overallTime(std::span<const ComparedChoice> rows);

// Such as "B is 8% slower and its error is 30% smaller". `rows` is not empty.
std::string verdictOn(std::string_view name, std::span<const ComparedChoice> rows);

}  // namespace culehmer
