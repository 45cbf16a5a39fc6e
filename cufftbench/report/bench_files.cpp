#include "cufftbench/report/bench_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/io/disk.h"
#include "cufftbench/choice/tuning_file.h"
#include "cufftbench/report/chart.h"

namespace culehmer {

std::string benchChart(const BenchReport& report) {
  const std::vector<Rating> ratings = report.ratings();
  ChartPanel panel{"Largest exponent, in millions", "Microseconds an iteration", {}};
  for (const EngineFamily* family : report.families()) {
    ChartSeries series{.name = std::string(family->name()), .points = {}};
    for (const Rating& rating : ratings) {
      if (rating.choice.family != family) continue;
      const std::optional<Rating> best = fastestFor(rating.largestExponent, ratings);
      const bool chosen = best && best->choice.isLike(rating.choice);
      series.points.push_back({static_cast<double>(rating.largestExponent) / 1e6, rating.microseconds, chosen,
                               chosen ? lengthName(rating.choice.length) : ""});
    }
    panel.series.push_back(std::move(series));
  }
  return drawChart(
      {"Time against exponent; the filled points are the lengths chosen", report.build.describe()}, {panel});
}

BenchFiles writeBenchFiles(const BenchReport& report, const Families& families,
                           const std::filesystem::path& folder, std::string_view stamp, const Warn& warn) {
  const TuningFile tuning(folder, report.build.card, families);
  for (int attempt = 1;; ++attempt) {
    const std::string mark = attempt == 1 ? std::string(stamp) : fmt::format("{}-{}", stamp, attempt);
    BenchFiles files{tuning.path(), folder / fmt::format("cufftbench-{}.json", mark),
                     folder / fmt::format("cufftbench-{}.svg", mark)};
    const std::filesystem::path old =
        folder / cardFileName(report.build.card, fmt::format("tuning-before-{}.txt", mark));
    if (exists(files.report) || exists(files.chart) || exists(old)) continue;
    replaceFile(files.report, formatReport(report));
    replaceFile(files.chart, benchChart(report));
    tuning.update(report.ratings(), old, warn);
    return files;
  }
}

}  // namespace culehmer
