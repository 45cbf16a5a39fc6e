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
  const double percentSlower = 100 * (output.slowest - 1);
  if (settings.mostPercentSlower && percentSlower > static_cast<double>(*settings.mostPercentSlower)) {
    console.fail(fmt::format("a build is {:.1f}% slower than A, and {}% is allowed", percentSlower,
                             *settings.mostPercentSlower));
    return kExitFailure;
  }
  return output.residuesAgree ? kExitDone : kExitFailure;
}

}  // namespace culehmer
