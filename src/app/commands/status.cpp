#include <ctime>

#include "app/commands/commands.h"
#include "app/ui/status_report.h"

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

}  // namespace culehmer
