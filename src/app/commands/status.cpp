#include <ctime>
#include <thread>

#include "app/commands/commands.h"
#include "app/ui/status_report.h"
#include "run/status/health.h"

namespace culehmer {

int showStatus(const Settings& settings, Console& console) {
  const FolderStatus status = readFolderStatus(settings);
  const std::time_t now = std::time(nullptr);
  for (const std::string& warning : status.warnings) console.warn(warning);
  if (settings.wantsJson) {
    console.show(statusJson(status, now));
  } else {
    for (const std::string& line : statusLines(status, settings, now)) console.show(line);
  }
  return status.warnings.empty() ? kExitDone : kExitFailure;
}

// A worker that is between two tests, or has just been given work, looks like none. It looks every second.
int showHealth(const Settings& settings, Console& console) {
  constexpr Seconds kBeforeSecondLook{2};
  const auto look = [&] { return healthOf(readFolderStatus(settings), std::time(nullptr)); };
  Health health = look();
  if (!health.isWell) {
    std::this_thread::sleep_for(kBeforeSecondLook);
    health = look();
  }
  console.show(health.words);
  return health.isWell ? kExitDone : kExitFailure;
}

}  // namespace culehmer
