#include <fmt/core.h>

#include <optional>
#include <set>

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
  const std::set<std::uint64_t> justFinished = worker.finishLeftovers();
  if (settings.exponent) {
    if (!justFinished.contains(*settings.exponent)) worker.test({.exponent = *settings.exponent});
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
