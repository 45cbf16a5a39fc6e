// -cufftbench, -threadbench and --print-plans.
#include <fmt/chrono.h>

#include "app/commands/commands.h"
#include "app/ui/output_format.h"
#include "common/errors.h"
#include "cufftbench/choice/catalog.h"
#include "cufftbench/report/bench_files.h"
#include "cufftbench/search/plan_table.h"
#include "cufftbench/search/search.h"
#include "platform/local_time.h"
#include "platform/stop_signals.h"

namespace culehmer {
namespace {

std::string lineFor(const Measurement& measurement, Seconds timeLeft) {
  const Rating& rating = measurement.rating;
  return fmt::format("{:<14}{:>12}{:>11.2f}{:>7.1f}%{:>9.4f}{:>8.4f}{:>9}", rating.choice.name(),
                     rating.largestExponent, rating.microseconds, 100 * measurement.spread,
                     measurement.roundOff.mean(), measurement.roundOff.max, clockTime(timeLeft));
}

BenchOutcome measureLengths(const Settings& settings, const std::shared_ptr<gpu::Device>& device,
                            Console& console) {
  const Families allowed = settings.engine.allowedOf(settings.families);
  const Families installed = settings.engine.isAuto() ? installedOf(allowed, *device) : allowed;
  if (installed != allowed) console.say("NVIDIA's cuFFT library was not found, so its engine is left out.");
  const std::vector<EngineChoice> choices = choicesIn(settings.bench, installed, device->info());
  console.say(fmt::format("Measuring {} cases on {}. Ctrl-C stops, and keeps what has been measured.",
                          choices.size(), device->info().name));
  console.say(fmt::format("{:<14}{:>12}{:>11}{:>8}{:>9}{:>8}{:>9}", "length", "exponents to", "us/iter",
                          "spread", "error", "worst", "left"));
  const auto began = Clock::now();
  const auto show = [&](const Measurement& measurement, double shareDone) {
    console.say(lineFor(measurement, (Clock::now() - began) * (1 / shareDone - 1)));
  };
  return runBench(device, choices, settings.bench.passes, {show, console.warner(), platform::stopSignalled});
}

// An engine with nothing to search, as the settings file may name for tests, does not narrow -threadbench.
Families searchedFamilies(const Settings& settings) {
  const Families named = withVariants(settings.engine.allowedOf(settings.families));
  return named.empty() ? withVariants(settings.families) : named;
}

std::string progressBar(double shareDone) {
  constexpr std::size_t kWidth = 10;
  return fmt::format("[{:.<{}}]", std::string(static_cast<std::size_t>(shareDone * kWidth), '#'), kWidth);
}

BenchOutcome searchLengths(const Settings& settings, const std::shared_ptr<gpu::Device>& device,
                           Console& console) {
  const std::vector<EngineChoice> choices =
      choicesIn(settings.bench, searchedFamilies(settings), device->info());
  console.say(fmt::format("Searching {} lengths on {}. Ctrl-C stops, and keeps what has been found.",
                          choices.size(), device->info().name));
  const Catalog catalog(settings.families, device->info(), {});
  BenchOutcome all{.report = {.build = Build::runningOn(*device), .measurements = {}}};
  for (std::size_t i = 0; i < choices.size() && !platform::stopSignalled(); ++i) {
    const auto show = [&](const SearchStep& step) {
      const double shareDone =
          (static_cast<double>(i) + step.shareDone) / static_cast<double>(choices.size());
      console.show(fmt::format("{} {:+6.1f}%{} {}", progressBar(shareDone), 100 * (step.overUsual - 1),
                               step.isBest ? '*' : ' ', step.variant));
    };
    console.say(fmt::format("{}: each plan's time against the built-in one's, with * for a new best.",
                            choices[i].name()));
    const SearchOutcome found = searchPlans(device, catalog.builtInRatingOf(choices[i]),
                                            {.passes = settings.bench.passes,
                                             .tried = show,
                                             .warn = console.warner(),
                                             .stopWanted = platform::stopSignalled});
    all.failed |= found.failed;
    if (!found.best) continue;
    const Rating& rating = found.best->rating;
    console.say(fmt::format("{} takes {:.2f} us, {:.1f}% less than by the built-in plan, up to M{}, as {}",
                            rating.choice.name(), rating.microseconds, 100 * (1 - found.overUsual),
                            rating.largestExponent, rating.choice.variant));
    all.report.measurements.push_back(*found.best);
  }
  return all;
}

}  // namespace

int bench(const Settings& settings, const std::shared_ptr<gpu::Device>& device, Console& console) {
  if (settings.engine.isForCpu())
    throw InputError("a bench times the GPU engines, so it cannot use --engine gmp");
  const auto run = settings.command == Command::kBench ? measureLengths : searchLengths;
  const auto [report, failed, wrong] = run(settings, device, console);

  if (report.measurements.empty()) {
    console.say("Nothing was measured, so no file is changed.");
    return platform::stopSignalled() && !failed ? kExitDone : kExitFailure;
  }
  // A worker may be adding to the tuning file. A stop must not lose the measurements, so none ends this wait.
  const TuningFile tuning({}, device->info().name, settings.families);
  const Hold lock = lockFile(tuning.path(), {.warn = console.warner()});
  const BenchFiles files =
      writeBenchFiles(report, settings.families, {}, fmt::format("{:%Y%m%d-%H%M%S}", platform::localTime()),
                      console.warner());
  console.say(fmt::format("Tests in this folder now follow \"{}\". The report is {}, and its chart {}.",
                          files.tuning.string(), files.report.string(), files.chart.string()));
  return failed ? kExitFailure : kExitDone;
}

int printPlans(const Settings& settings, const std::shared_ptr<gpu::Device>& device, Console& console) {
  const TuningFile tuning({}, device->info().name, settings.families);
  const Catalog catalog(settings.families, device->info(), tuning.read(console.warner()));
  const Families families = searchedFamilies(settings);
  const std::vector<EngineChoice> choices = choicesIn(settings.bench, families, device->info());
  for (const EngineFamily* family : families) {
    for (const EngineChoice& choice : choices) {
      if (choice.family != family || platform::stopSignalled()) continue;
      for (const std::string& row : measureTableRows(device, catalog.ratingOf(choice))) console.say(row);
    }
  }
  return kExitDone;
}

}  // namespace culehmer
