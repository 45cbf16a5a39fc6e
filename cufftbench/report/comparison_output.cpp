#include "cufftbench/report/comparison_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/errors.h"
#include "cufftbench/report/chart.h"
#include "cufftbench/report/comparison.h"

namespace culehmer {
namespace {

std::string letterOf(std::size_t report) { return {static_cast<char>('A' + report)}; }

std::string shown(const Ratio& ratio) {
  return fmt::format("{:.3f}{}", ratio.value, ratio.isNoise() ? '~' : ' ');
}

std::string shown(const std::optional<EngineChoice>& choice) { return choice ? choice->name() : "none"; }

std::string tableOf(const std::string& name, std::span<const ComparedChoice> rows) {
  std::string table =
      fmt::format("\n{:<14}{:>10}{:>10}{:>9}{:>9}{:>9}{:>9}  {:<10}{}\n", "length", "A us", name + " us",
                  name + "/A ", "A error", name + " error", name + "/A ", "residues", "recommended");
  for (const ComparedChoice& row : rows) {
    table +=
        fmt::format("{:<14}{:>10.2f}{:>10.2f}{:>9}{:>9.4f}{:>9.4f}{:>9}  {:<10}{}{}\n",
                    row.first.rating.choice.name(), row.first.rating.microseconds,
                    row.second.rating.microseconds, shown(row.time), row.first.roundOff.mean(),
                    row.second.roundOff.mean(), shown(row.error), row.residuesAgree() ? "agree" : "DIFFER",
                    shown(row.firstChoice), row.choiceChanges() ? " -> " + shown(row.secondChoice) : "");
  }
  return table;
}

void plot(ChartPanel& panel, const std::string& name, const Families& families,
          std::span<const ComparedChoice> rows, Ratio ComparedChoice::* which) {
  for (const EngineFamily* family : families) {
    ChartSeries series{.name = fmt::format("{} {}", name, family->name()), .points = {}};
    for (const ComparedChoice& row : rows) {
      const EngineChoice& choice = row.first.rating.choice;
      if (choice.family != family) continue;
      series.points.push_back(
          {static_cast<double>(choice.length) / kK, (row.*which).value, !(row.*which).isNoise(), ""});
    }
    if (!series.points.empty()) panel.series.push_back(std::move(series));
  }
}

}  // namespace

ComparisonOutput presentComparison(std::span<const BenchReport> reports) {
  ComparisonOutput output;
  std::vector<std::string> headings{"Against build A; hollow points are within noise"};
  for (std::size_t i = 0; i < reports.size(); ++i) {
    headings.push_back(fmt::format("{}: {}", letterOf(i), reports[i].build.describe()));
    output.table += headings.back() + '\n';
  }
  ChartPanel times{"FFT length in K", "Time over A's", {}};
  ChartPanel errors{"FFT length in K", "Mean round-off over A's", {}};
  std::vector<std::string> verdicts;
  for (std::size_t i = 1; i < reports.size(); ++i) {
    const std::string name = letterOf(i);
    const std::vector<ComparedChoice> rows = compareReports(reports[0], reports[i]);
    if (rows.empty())
      throw InputError(fmt::format("reports A and {} have no engine and length in common", name));
    output.table += tableOf(name, rows);
    output.residuesAgree = output.residuesAgree && std::ranges::all_of(rows, &ComparedChoice::residuesAgree);
    output.slowest = std::max(output.slowest, overallTime(rows));
    plot(times, name, reports[0].families(), rows, &ComparedChoice::time);
    plot(errors, name, reports[0].families(), rows, &ComparedChoice::error);
    verdicts.push_back(verdictOn(name, rows) + '.');
  }
  output.table += fmt::format("\nA ratio under 1 is better than A, and ~ marks one within noise.\n{}",
                              fmt::join(verdicts, "\n"));
  headings.insert(headings.end(), verdicts.begin(), verdicts.end());
  output.chart = drawChart(headings, {times, errors});
  return output;
}

}  // namespace culehmer
