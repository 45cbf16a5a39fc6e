#include <fmt/format.h>

#include <deque>
#include <memory>

#include "app/commands/commands.h"
#include "app/worker_context.h"
#include "common/io/disk.h"
#include "run/queue/work_loop.h"
#include "saves/save_listing.h"
#include "work/added_work.h"
#include "work/folder_files.h"
#include "work/work_file.h"

namespace culehmer {
namespace {

void requireFolderFor(const std::filesystem::path& file, std::string_view role) {
  if (file.has_parent_path() && !is_directory(file.parent_path())) {
    throw InputError(fmt::format("there is no folder for the {} {}", role, file.string()));
  }
}

// One that cannot be read is the queue's to wait for.
void requireWorkFile(const Settings& settings) try {
  WorkFile(settings.workFile, grammarOf(settings.kinds)).requireWork();
} catch (const UnreadableFile&) {
  if (!settings.waitsForWork) throw;
}

// AutoPrimeNet expects its lines to finish in order, and a key is meant for one test.
unsigned mostAtOnce(const Settings& settings) {
  if (settings.exponent) return 1;
  const bool staysAlone = settings.interactive || isNumberedWorkFile(settings.workFile);
  return settings.workers.value_or(staysAlone ? 1 : kMostWorkersUnasked);
}

}  // namespace

void checkFilesForWork(const Settings& settings) {
  if (is_directory(settings.resultsFile)) {
    throw InputError(fmt::format("the results file {} is a folder", settings.resultsFile.string()));
  }
  requireFolderFor(settings.resultsFile, "results file");
  if (settings.exponent) return;
  requireWorkFile(settings);
  if (settings.waitsForWork) {
    requireFolderFor(settings.workFile, "work file");
  } else if (!exists(settings.workFile) && !lockInTheWay(settings.workFile) &&
             !hasAddedWork(settings.workFile) && exponentsWith({}, &TestFiles::finishingNote).empty()) {
    refuseMissingWorkFile(settings.workFile);
  }
}

bool work(Settings& settings, EngineChooser& engines, Console& console, Events& events,
          const std::stop_source& stop) {
  checkFilesForWork(settings);
  const bool severalAreAskedFor = !settings.exponent && settings.workers.value_or(1) > 1;
  if (stop.stop_requested()) return false;
  const auto takeEvent = [&events](const Event& event) { events.take(event); };
  std::deque<WorkerContext> contexts =
      makeContexts(mostAtOnce(settings), settings, console, engines, stop.get_token());
  std::vector<Worker> workers;
  workers.reserve(contexts.size());
  for (WorkerContext& context : contexts) {
    const auto showLabel = [&context, severalAreAskedFor](bool shown) {
      context.showLabel(shown || severalAreAskedFor);
    };
    context.screen.sendEventsTo(takeEvent);
    workers.push_back({*context.engines, context.screen, showLabel});
  }
  Screen screen(settings, console, stop.get_token());
  screen.sendEventsTo(takeEvent);
  CardRoom room(engines, settings.kinds, severalAreAskedFor, screen.lockWait());
  try {
    if (settings.exponent) {
      testExponent(settings.assignment(), settings, workers.front(), room);
      return true;
    }
    workThroughQueue(settings, workers, room, screen, stop);
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): a pause goes on with what the keys have set
  }
  if (settings.interactive && contexts.size() == 1) settings = contexts.front().screen.settings();
  return false;
}

}  // namespace culehmer
