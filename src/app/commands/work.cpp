#include <fmt/core.h>

#include <memory>

#include "app/commands/commands.h"
#include "app/ui/screen.h"
#include "common/errors.h"
#include "run/finishing_note.h"
#include "run/work_loop.h"
#include "work/added_work.h"
#include "work/work_file.h"

namespace culehmer {
namespace {

void requireFolderFor(const std::filesystem::path& file, std::string_view role) {
  if (file.has_parent_path() && !is_directory(file.parent_path())) {
    throw InputError(fmt::format("there is no folder for the {} {}", role, file.string()));
  }
}

}  // namespace

void checkFilesForWork(const Settings& settings) {
  if (is_directory(settings.resultsFile)) {
    throw InputError(fmt::format("the results file {} is a folder", settings.resultsFile.string()));
  }
  requireFolderFor(settings.resultsFile, "results file");
  if (settings.exponent) return;
  if (settings.waitsForWork) {
    requireFolderFor(settings.workFile, "work file");
  } else if (!exists(settings.workFile) && !looksLocked(settings.workFile) &&
             !hasAddedWork(settings.workFile) && exponentsWithNotes({}).empty()) {
    refuseMissingWorkFile(settings.workFile);
  }
}

int work(const Settings& settings, EngineChooser& engines, Console& console) {
  console.nameLog(settings.logFile);
  checkFilesForWork(settings);
  const auto ofLength = [&](std::uint64_t length) { return engines.withLength(length); };
  Screen screen(settings, console);
  Worker worker(settings, {engines, ofLength}, screen);
  if (settings.exponent) {
    testExponent({.exponent = *settings.exponent, .type = settings.workType}, worker, screen);
  } else {
    workThroughQueue(settings, worker, screen);
  }
  return kExitDone;
}

}  // namespace culehmer
