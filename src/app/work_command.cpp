#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "app/commands.h"
#include "app/work_queue.h"
#include "app/worker.h"
#include "common/errors.h"

namespace culehmer {
namespace {

// Better to hear of this before a test than after it.
void checkResultsFile(const std::filesystem::path& file) {
  if (is_directory(file)) throw InputError(fmt::format("the results file {} is a folder", file.string()));
  if (file.has_parent_path() && !is_directory(file.parent_path())) {
    throw InputError(fmt::format("there is no folder for the results file {}", file.string()));
  }
}

}  // namespace

int work(const Settings& settings, EngineSource& engines, Console& console) {
  console.nameLog(settings.logFile);
  checkResultsFile(settings.resultsFile);
  Worker worker(settings, engines, console);
  const std::vector<Assignment> justFinished = worker.finishLeftovers();
  if (settings.exponent) {
    const Assignment wanted{.exponent = *settings.exponent, .type = settings.workType};
    const auto isWanted = [&](const Assignment& finished) { return asksFor(finished, wanted); };
    if (std::ranges::none_of(justFinished, isWanted)) worker.test(wanted);
    return kExitDone;
  }
  WorkQueue queue(settings.workFile, console.warner());
  while (const std::optional<Assignment> assignment = queue.next()) {
    if (!worker.test(*assignment)) return kExitDone;
  }
  console.say(fmt::format("There is no more work in {}.", settings.workFile.string()));
  return kExitDone;
}

}  // namespace culehmer
