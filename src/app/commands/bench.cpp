// -cufftbench, -threadbench and --compare.
#include <fmt/chrono.h>

#include "app/commands/commands.h"
#include "app/ui/output_format.h"
#include "common/errors.h"
#include "common/io/disk.h"
#include "cufftbench/report/bench_files.h"
#include "cufftbench/report/comparison_output.h"
#include "platform/local_time.h"
#include "platform/stop_signals.h"

namespace culehmer {
namespace {

std::string lineFor(const Measurement& measurement, Seconds timeLeft) {
  const Rating& rating = measurement.rating;
  return fmt::format("{:<14}{:>12}{:>11.2f}{:>7.1f}%{:>9.4f}{:>8.4f}{:>9}  {}", rating.transform.name(),
                     rating.largestExponent, rating.microseconds, 100 * measurement.spread,
                     measurement.roundOff.mean(), measurement.roundOff.max, clockTime(timeLeft),
                     rating.transform.variant);
}

std::vector<Transform> casesFor(const Settings& settings, const gpu::DeviceInfo& card) {
  if (settings.engine.isForCpu())
    throw InputError("a bench times the GPU engines, so it cannot use --engine gmp");
  const Families allowed = settings.engine.allowedOf(settings.families);
  if (settings.command == Command::kBench) return transformsIn(settings.bench, allowed, card);
  // An engine with no variants, as the settings file may name for tests, does not narrow -threadbench.
  const Families varied = withVariants(allowed);
  return variantsIn(settings.bench, varied.empty() ? withVariants(settings.families) : varied, card);
}

}  // namespace

int bench(const Settings& settings, const std::shared_ptr<gpu::Device>& device, Console& console) {
  const std::vector<Transform> transforms = casesFor(settings, device->info());
  console.say(fmt::format("Measuring {} cases on {}. Ctrl-C stops, and keeps what has been measured.",
                          transforms.size(), device->info().name));
  console.say(fmt::format("{:<14}{:>12}{:>11}{:>8}{:>9}{:>8}{:>9}  {}", "length", "exponents to", "us/iter",
                          "spread", "error", "worst", "left", "variant"));
  const auto began = Clock::now();
  const auto show = [&](const Measurement& measurement, double shareDone) {
    console.say(lineFor(measurement, (Clock::now() - began) * (1 / shareDone - 1)));
  };
  const auto [report, failed] =
      runBench(device, transforms, settings.bench.passes, {show, console.warner(), platform::stopSignalled});

  if (report.measurements.empty()) {
    console.say("Nothing was measured, so no file is changed.");
    return platform::stopSignalled() && !failed ? kExitDone : kExitFailure;
  }
  const BenchFiles files =
      writeBenchFiles(report, settings.families, {}, fmt::format("{:%Y%m%d-%H%M%S}", platform::localTime()),
                      console.warner());
  console.say(fmt::format("Tests in this folder now follow \"{}\". The report is {}, and its chart {}.",
                          files.tuning.string(), files.report.string(), files.chart.string()));
  return failed ? kExitFailure : kExitDone;
}

int compare(const Settings& settings, Console& console) {
  const std::filesystem::path chart = "comparison.svg";
  std::vector<BenchReport> reports(settings.reports.size());
  std::ranges::transform(settings.reports, reports.begin(),
                         [&](const auto& file) { return readReport(file, settings.families); });
  const ComparisonOutput output = presentComparison(reports);
  console.show(fmt::format("The chart goes to {}.", chart.string()));
  console.showLines(output.table);
  replaceFile(chart, output.chart);
  return output.residuesAgree ? kExitDone : kExitFailure;
}

}  // namespace culehmer
