// --pause and --resume.
#include "app/pause.h"

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "run/status/folder_marks.h"

namespace culehmer {

// It waits, so that a script can go on to use the card.
int pauseFolder(Console& console) {
  constexpr Seconds kLongestWaitForWorkers{60};
  setFolderPaused(true);
  if (!awaitNoTestRunning(kLongestWaitForWorkers))
    throw std::runtime_error("the folder is paused, but a test is still running; --status shows which");
  console.show(fmt::format("Work in {} is paused, until culehmer --resume.",
                           std::filesystem::current_path().string()));
  return kExitDone;
}

int resumeFolder(Console& console) {
  const bool wasPaused = isFolderPaused();
  setFolderPaused(false);
  console.show(fmt::format("Work in {} {} paused.", std::filesystem::current_path().string(),
                           wasPaused ? "is no longer" : "was not"));
  return kExitDone;
}

}  // namespace culehmer
