// --compare.
#include <fmt/format.h>

#include <algorithm>

#include "app/commands/commands.h"
#include "common/io/disk.h"
#include "cufftbench/report/comparison_output.h"

namespace culehmer {

int compare(const Settings& settings, Console& console) {
  const std::filesystem::path chart = "comparison.svg";
  std::vector<BenchReport> reports(settings.files.size());
  std::ranges::transform(settings.files, reports.begin(),
                         [&](const auto& file) { return readReport(file, settings.families); });
  const ComparisonOutput output = presentComparison(reports);
  console.show(fmt::format("The chart goes to {}.", chart.string()));
  console.showLines(output.table);
  replaceFile(chart, output.chart);
  return output.residuesAgree ? kExitDone : kExitFailure;
}

}  // namespace culehmer
