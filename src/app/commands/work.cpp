#include <fmt/core.h>

#include <optional>
#include <utility>
#include <variant>

#include "app/commands/commands.h"
#include "app/ui/screen.h"
#include "common/errors.h"
#include "run/worker.h"
#include "saves/cert_start.h"
#include "work/added_work.h"
#include "work/work_queue.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenLooksForWork{1};

void requireFolderFor(const std::filesystem::path& file, std::string_view role) {
  if (file.has_parent_path() && !is_directory(file.parent_path())) {
    throw InputError(fmt::format("there is no folder for the {} {}", role, file.string()));
  }
}

void testExponent(const Assignment& wanted, Worker& worker, WorkerLink& user) {
  const std::optional<Hold> claim = tryToClaim({}, wanted.exponent, user.warner());
  if (!claim) {
    user.say(fmt::format("M{} is taken by another worker in this folder.", wanted.exponent));
  } else if (worker.finishLeftovers()) {
    static_cast<void>(worker.takeExponent(wanted));
  }
}

std::string describe(Idleness idleness, const WorkSettings& settings) {
  const std::string file = settings.workFile.string();
  return (idleness == Idleness::kAllTaken ? fmt::format("All the work in {} is taken by other workers.", file)
                                          : fmt::format("There is no more work in {}.", file)) +
         (settings.waitsForWork ? " Waiting for more." : "");
}

void requireStartValue(const Assignment& assignment) {
  if (assignment.type == WorkType::kCert) readCertStart({}, assignment.exponent);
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

void workThroughQueue(const WorkSettings& settings, Worker& worker, WorkerLink& user) {
  WorkQueue queue(settings.workFile, settings.waitsForWork, user.lockWait(), requireStartValue);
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
      if (!std::exchange(wasIdle, true)) user.say(describe(idleness, settings));
      if (!settings.waitsForWork) return;
      if (user.sleep(kBetweenLooksForWork)) continue;
    }
    user.say("Stopped.");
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
  const auto ofLength = [&](std::uint64_t length) {
    EngineRequest request = settings.engine;
    request.length = length;
    return std::make_unique<EngineChooser>(request,
                                           [&console](const std::string& line) { console.say(line); });
  };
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
