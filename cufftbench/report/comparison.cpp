#include "cufftbench/report/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace culehmer {
namespace {

// Two runs on one card differ by about this much even where each run's passes agree.
constexpr double kTimeNoise = 0.02;

// Sampling noise is counted to three standard errors, and never as less than this.
constexpr double kErrorNoise = 0.01;

double relativeStandardError(const RoundOff& roundOff) {
  return roundOff.deviation() / roundOff.mean() / std::sqrt(static_cast<double>(roundOff.products));
}

std::optional<EngineChoice> choiceFor(std::uint64_t exponent, std::span<const Rating> ratings) {
  const std::optional<Rating> best = fastestFor(exponent, ratings);
  return best ? std::optional(best->choice) : std::nullopt;
}

// The geometric mean. Independent noise averages out, but not what a whole run has in common.
Ratio overall(std::span<const ComparedChoice> rows, Ratio ComparedChoice::* which, double leastNoise) {
  double logs = 0;
  double variance = 0;
  for (const ComparedChoice& row : rows) {
    logs += std::log((row.*which).value);
    variance += (row.*which).noise * (row.*which).noise;
  }
  const auto count = static_cast<double>(rows.size());
  return {.value = std::exp(logs / count), .noise = std::max(leastNoise, std::sqrt(variance) / count)};
}

std::string percent(double ratio) { return fmt::format("{:.0f}%", std::abs(ratio - 1) * 100); }

}  // namespace

bool ComparedChoice::choiceChanges() const {
  return firstChoice && secondChoice ? !firstChoice->isLike(*secondChoice)
                                     : firstChoice.has_value() != secondChoice.has_value();
}

std::vector<ComparedChoice> compareReports(const BenchReport& first, const BenchReport& second) {
  std::vector<ComparedChoice> rows;
  std::vector<Rating> firstRatings;
  std::vector<Rating> secondRatings;
  for (const Measurement& a : first.measurements) {
    const auto b = std::ranges::find_if(second.measurements, [&](const Measurement& other) {
      return other.rating.choice.isLike(a.rating.choice) && other.exponent == a.exponent;
    });
    if (b == second.measurements.end()) continue;
    const double errorNoise =
        3 * std::hypot(relativeStandardError(a.roundOff), relativeStandardError(b->roundOff));
    rows.push_back(
        {.first = a,
         .second = *b,
         .time = {b->rating.microseconds / a.rating.microseconds, std::max(kTimeNoise, a.spread + b->spread)},
         .error = {b->roundOff.mean() / a.roundOff.mean(), std::max(kErrorNoise, errorNoise)},
         .firstChoice = {},
         .secondChoice = {}});
    firstRatings.push_back(a.rating);
    secondRatings.push_back(b->rating);
  }
  for (ComparedChoice& row : rows) {
    const std::uint64_t exponent =
        std::min(row.first.rating.largestExponent, row.second.rating.largestExponent);
    row.firstChoice = choiceFor(exponent, firstRatings);
    row.secondChoice = choiceFor(exponent, secondRatings);
  }
  return rows;
}

double overallTime(std::span<const ComparedChoice> rows) {
  return overall(rows, &ComparedChoice::time, kTimeNoise).value;
}

std::string verdictOn(std::string_view name, std::span<const ComparedChoice> rows) {
  const Ratio time = overall(rows, &ComparedChoice::time, kTimeNoise);
  const Ratio error = overall(rows, &ComparedChoice::error, kErrorNoise);
  std::string speed = time.value > 1 ? percent(time.value) + " slower" : percent(1 / time.value) + " faster";
  if (time.isNoise()) speed = "as fast, within noise,";
  const std::string size =
      error.isNoise() ? "the same" : percent(error.value) + (error.value > 1 ? " larger" : " smaller");
  std::string verdict = fmt::format("{} is {} and its error is {}", name, speed, size);
  const auto wrong =
      std::ranges::count_if(rows, [](const ComparedChoice& row) { return !row.residuesAgree(); });
  if (wrong != 0)
    verdict +=
        fmt::format(", but RESIDUES DIFFER at {} of {} lengths: one of the two is wrong", wrong, rows.size());
  return verdict;
}

}  // namespace culehmer
