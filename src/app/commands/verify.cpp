#include <fmt/format.h>

#include <set>

#include "app/commands/commands.h"
#include "app/ui/screen.h"
#include "common/errors.h"

namespace culehmer {

namespace {

int verifyFile(const std::filesystem::path& file, EngineSource& engines, Screen& screen,
               Console& console) try {
  if (verifyProofFile(file, engines, screen)) return kExitDone;
  console.fail(file.string() + ": the proof does not hold");
  return kExitFailure;
} catch (const Interrupted&) {
  // Scripts take status 0 to mean that the proof holds, so here a stop is a failure.
  console.fail(file.string() + ": stopped before the proof was verified");
  return kExitFailure;
} catch (const InputError& error) {
  console.fail(error.what());
  return kExitBadInput;
}

}  // namespace

int verify(const Settings& settings, EngineSource& engines, Console& console) {
  Screen screen(settings, console);
  std::multiset<int> statuses;
  for (const std::filesystem::path& file : settings.files) {
    statuses.insert(screen.stopRequested() ? kExitFailure : verifyFile(file, engines, screen, console));
  }
  if (statuses.size() > 1)
    console.say(fmt::format("{} of the {} proofs have been shown to hold.", statuses.count(kExitDone),
                            statuses.size()));
  return statuses.contains(kExitFailure) ? kExitFailure : *statuses.rbegin();
}

}  // namespace culehmer
