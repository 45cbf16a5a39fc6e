#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/commands/commands.h"
#include "app/ui/screen.h"
#include "primality/ll/lucas_lehmer.h"
#include "primality/prp/prp.h"

namespace culehmer {

int trial(const Settings& settings, EngineSource& engines, Console& console) {
  const std::uint64_t exponent = settings.exponent.value_or(0);
  Screen screen(settings, console);
  const std::uint64_t iterations = settings.trialIterations;
  const auto finished =
      settings.workType == WorkType::kPrp
          ? runPrpTrial(exponent, iterations, engines, screen)
          : runLlTrial({exponent, initialShift(settings, exponent)}, iterations, engines, screen);
  if (!finished) {
    console.say("Stopped before the end of the trial.");
    return kExitDone;
  }
  const LoopStatistics& statistics = finished->statistics;
  const nlohmann::ordered_json summary = {
      {"exponent", exponent},
      {"worktype", nameOf(settings.workType)},
      {"iterations", iterations},
      {"res64", fmt::format("{:016x}", finished->res64)},
      {"engine", statistics.engine},
      {"fft-length", statistics.length},
      {"max-error", statistics.roundOff.max},
      {"us-per-iteration", std::round(statistics.perIteration.count() * 1e9) / 1e3}};
  console.say(summary.dump());
  return kExitDone;
}

}  // namespace culehmer
