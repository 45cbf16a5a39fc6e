#include <fmt/format.h>

#include <deque>
#include <memory>

#include "app/commands/commands.h"
#include "app/seat.h"
#include "common/errors.h"
#include "run/outbox/finishing_note.h"
#include "run/queue/work_loop.h"
#include "saves/progress_file.h"
#include "work/added_work.h"
#include "work/work_file.h"

namespace culehmer {
namespace {

void requireFolderFor(const std::filesystem::path& file, std::string_view role) {
  if (file.has_parent_path() && !is_directory(file.parent_path())) {
    throw InputError(fmt::format("there is no folder for the {} {}", role, file.string()));
  }
}

// AutoPrimeNet expects its lines to finish in order, and a key is meant for one test.
unsigned mostAtOnce(const Settings& settings) {
  if (settings.exponent) return 1;
  const bool staysAlone = settings.interactive || wantsProgressFiles(settings.workFile);
  return settings.workers.value_or(staysAlone ? 1 : kMostWorkersUnasked);
}

WorkerEngines enginesOf(EngineChooser& chooser) {
  return {chooser, [&chooser](std::uint64_t length) { return chooser.withLength(length); }};
}

}  // namespace

void checkFilesForWork(const Settings& settings) {
  if (is_directory(settings.resultsFile)) {
    throw InputError(fmt::format("the results file {} is a folder", settings.resultsFile.string()));
  }
  requireFolderFor(settings.resultsFile, "results file");
  if (settings.exponent) return;
  requireWorkFile(settings.workFile);
  if (settings.waitsForWork) {
    requireFolderFor(settings.workFile, "work file");
  } else if (!exists(settings.workFile) && !looksLocked(settings.workFile) &&
             !hasAddedWork(settings.workFile) && exponentsWithNotes({}).empty()) {
    refuseMissingWorkFile(settings.workFile);
  }
}

int work(const Settings& settings, EngineChooser& engines, Console& console) {
  checkFilesForWork(settings);
  const bool severalAreAskedFor = !settings.exponent && settings.workers.value_or(1) > 1;
  const std::stop_source stop;
  std::deque<Seat> seats = makeSeats(mostAtOnce(settings), settings, console, engines, stop.get_token());
  std::deque<Worker> workers;
  std::vector<WorkerPool::Member> members;
  members.reserve(seats.size());
  for (Seat& seat : seats) {
    members.push_back(
        {&workers.emplace_back(settings, enginesOf(*seat.engines), seat.screen),
         [&seat, severalAreAskedFor](bool shown) { seat.showLabel(shown || severalAreAskedFor); }});
  }
  Screen screen(settings, console, stop.get_token());
  CardRoom room(engines, severalAreAskedFor, screen.lockWait());
  if (settings.exponent) {
    testExponent({.exponent = *settings.exponent, .type = settings.workType}, workers.front(), room, screen);
  } else {
    WorkerPool pool(std::move(members), room, stop);
    workThroughQueue(settings, pool, screen);
  }
  return kExitDone;
}

}  // namespace culehmer
