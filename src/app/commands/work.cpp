#include <fmt/core.h>

#include <optional>
#include <utility>
#include <variant>

#include "app/commands/commands.h"
#include "app/worker.h"
#include "common/errors.h"
#include "run/work_queue.h"
#include "work/added_work.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenLooksForWork{1};

void requireFolderFor(const std::filesystem::path& file, std::string_view role) {
  if (file.has_parent_path() && !is_directory(file.parent_path())) {
    throw InputError(fmt::format("there is no folder for the {} {}", role, file.string()));
  }
}

void testExponent(const Assignment& wanted, Worker& worker, Console& console) {
  const std::optional<Hold> claim = tryToClaim({}, wanted.exponent, console.warner());
  if (!claim) {
    console.say(fmt::format("M{} is taken by another worker in this folder.", wanted.exponent));
  } else if (worker.finishLeftovers()) {
    static_cast<void>(worker.takeExponent(wanted));
  }
}

std::string describe(Idleness idleness, const Settings& settings) {
  const std::string file = settings.workFile.string();
  return (idleness == Idleness::kAllTaken ? fmt::format("All the work in {} is taken by other workers.", file)
                                          : fmt::format("There is no more work in {}.", file)) +
         (settings.waitsForWork ? " Waiting for more." : "");
}

// False if a stop was requested.
bool take(const Assignment& assignment, WorkQueue& queue, Worker& worker) {
  try {
    return worker.takeLine(assignment);
  } catch (const UnfitWork& error) {
    queue.passOver(assignment, error.what());
    return true;
  }
}

void workThroughQueue(const Settings& settings, Worker& worker, Console& console) {
  WorkQueue queue(settings.workFile, settings.waitsForWork, worker.lockWait());
  bool wasIdle = false;
  while (worker.finishLeftovers()) {
    const auto next = queue.next();
    if (const auto* const claimed = std::get_if<ClaimedWork>(&next)) {
      if (!take(claimed->assignment, queue, worker)) return;
      wasIdle = false;
      continue;
    }
    const Idleness idleness = std::get<Idleness>(next);
    if (idleness != Idleness::kStopped) {
      if (!std::exchange(wasIdle, true)) console.say(describe(idleness, settings));
      if (!settings.waitsForWork) return;
      if (worker.sleep(kBetweenLooksForWork)) continue;
    }
    console.say("Stopped.");
    return;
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

int work(const Settings& settings, EngineSource& engines, Console& console) {
  console.nameLog(settings.logFile);
  checkFilesForWork(settings);
  Worker worker(settings, engines, console);
  if (settings.exponent) {
    testExponent({.exponent = *settings.exponent, .type = settings.workType}, worker, console);
  } else {
    workThroughQueue(settings, worker, console);
  }
  return kExitDone;
}

}  // namespace culehmer
