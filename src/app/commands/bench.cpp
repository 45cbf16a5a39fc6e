// -cufftbench and -threadbench.
#include <fmt/chrono.h>

#include "app/commands/commands.h"
#include "app/ui/output_format.h"
#include "common/errors.h"
#include "cufftbench/report/bench_files.h"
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

std::vector<Transform> casesFor(const Settings& settings, gpu::Device& device, Console& console) {
  const gpu::DeviceInfo& card = device.info();
  if (settings.engine.isForCpu())
    throw InputError("a bench times the GPU engines, so it cannot use --engine gmp");
  const Families allowed = settings.engine.allowedOf(settings.families);
  if (settings.command == Command::kBench) {
    const Families installed = settings.engine.isAuto() ? installedOf(allowed, device) : allowed;
    if (installed != allowed) console.say("NVIDIA's cuFFT library was not found, so its engine is left out.");
    return transformsIn(settings.bench, installed, card);
  }
  // An engine with no variants, as the settings file may name for tests, does not narrow -threadbench.
  const Families varied = withVariants(allowed);
  return variantsIn(settings.bench, varied.empty() ? withVariants(settings.families) : varied, card);
}

}  // namespace

int bench(const Settings& settings, const std::shared_ptr<gpu::Device>& device, Console& console) {
  const std::vector<Transform> transforms = casesFor(settings, *device, console);
  console.say(fmt::format("Measuring {} cases on {}. Ctrl-C stops, and keeps what has been measured.",
                          transforms.size(), device->info().name));
  console.say(fmt::format("{:<14}{:>12}{:>11}{:>8}{:>9}{:>8}{:>9}  {}", "length", "exponents to", "us/iter",
                          "spread", "error", "worst", "left", "variant"));
  const auto began = Clock::now();
  const auto show = [&](const Measurement& measurement, double shareDone) {
    console.say(lineFor(measurement, (Clock::now() - began) * (1 / shareDone - 1)));
  };
  const auto [report, failed, wrong] =
      runBench(device, transforms, settings.bench.passes, {show, console.warner(), platform::stopSignalled});

  if (report.measurements.empty()) {
    console.say("Nothing was measured, so no file is changed.");
    return platform::stopSignalled() && !failed ? kExitDone : kExitFailure;
  }
  // A worker may be adding to the tuning file. A stop must not lose the measurements, so none ends this wait.
  const TuningFile tuning({}, device->info().name, settings.families);
  const std::optional<Hold> lock = lockFile(tuning.path(), {.warn = console.warner()});
  const BenchFiles files =
      writeBenchFiles(report, settings.families, {}, fmt::format("{:%Y%m%d-%H%M%S}", platform::localTime()),
                      console.warner());
  console.say(fmt::format("Tests in this folder now follow \"{}\". The report is {}, and its chart {}.",
                          files.tuning.string(), files.report.string(), files.chart.string()));
  return failed ? kExitFailure : kExitDone;
}

}  // namespace culehmer
