#include <cstdlib>
#include <exception>
#include <iostream>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/commands/commands.h"
#include "app/options/command_line.h"
#include "app/options/options.h"
#include "app/options/settings.h"
#include "app/pause.h"
#include "app/role.h"
#include "app/ui/console.h"
#include "app/ui/display.h"
#include "common/errors.h"
#include "common/identity.h"
#include "common/io/disk.h"
#include "common/text.h"
#include "gpu/open_device.h"
#include "gpu/rationed_device.h"
#include "platform/child_process.h"
#include "platform/desktop.h"
#include "platform/stop_signals.h"
#include "platform/utf8_output.h"
#include "run/status/autoprimenet_files.h"
#include "run/status/folder_marks.h"
#include "work/added_work.h"

namespace culehmer {
namespace {

std::string versionText() { return std::string(kNameAndVersion) + ", built for " + gpu::toolkitName(); }

int print(std::string_view text, Console& console) {
  console.showLines(text);
  return kExitDone;
}

void requireOutput(const Console& console) {
  if (console.hasLostOutput()) throw std::runtime_error("cannot write the output");
}

// As in CUDALucas, -info goes on to whatever else there is to do. Returns whether there is anything.
bool startWithInfo(const Settings& settings, Card& card, Console& console) {
  const bool goesOn = settings.command != Command::kWork || settings.exponent || settings.waitsForWork ||
                      exists(settings.workFile) || hasAddedWork(settings.workFile);
  try {
    showInfo(*card.require(), settings.families, console);
  } catch (const InputError& noCard) {
    showInfoWithoutCard(console);
    if (!goesOn) throw;
    console.warn(noCard.what());
  }
  if (!goesOn) requireOutput(console);
  return goesOn;
}

int selfTestOfEveryEngine(const Settings& settings, EngineChooser& engines, Console& console) {
  if (!settings.engine.isForCpu()) engines.keepToCard();
  return selfTest(settings, engines, console,
                  [&](std::uint64_t exponent) { return engines.rivalsFor(exponent); });
}

Card cardOf(const Settings& settings, Role role, Console& console, const std::stop_token& stop = {}) {
  const auto open = [role, limit = settings.cardMemory](std::string_view name) {
    auto device = gpu::openDevice(name, {.plainLaunches = role == Role::kPlain});
    return limit ? gpu::rationed(device, *limit) : device;
  };
  const auto warn = [&console](const std::string& line) {
    console.startLog();
    console.warn(line);
  };
  const auto stopRequested = [stop] { return platform::stopSignalled() || stop.stop_requested(); };
  return Card(settings.engine.card(), open, {std::bind_front(sleepUnless, stopRequested), warn});
}

EngineChooser chooserOf(const Settings& settings, Card& card, Console& console) {
  return {settings.engine, settings.families, card, [&](const std::string& line) { console.say(line); }};
}

// Any command but work.
int runCommand(const Settings& settings, Console& console) try {
  Card card = cardOf(settings, Role::kFirst, console);
  if (settings.showInfo && !settings.onlyPrints() && !startWithInfo(settings, card, console))
    return kExitDone;
  const auto withEngines = [&](auto command) {
    EngineChooser engines = chooserOf(settings, card, console);
    return command(settings, engines, console);
  };
  switch (settings.command) {
    case Command::kHelp: return print(helpText(settings.families), console);
    case Command::kVersion: return print(versionText(), console);
    case Command::kStatus: return showStatus(settings, console);
    case Command::kHealth: return showHealth(settings, console);
    case Command::kPause: return pauseFolder(console);
    case Command::kResume: return resumeFolder(console);
    case Command::kCompare: return compare(settings, console);
    case Command::kSelfTest: return withEngines(selfTestOfEveryEngine);
    case Command::kPrintPlans: return printPlans(settings, card.require(), console);
    case Command::kThreadBench:
    case Command::kBench: return bench(settings, card.require(), console);
    case Command::kMemoryTest: return testMemory(settings, *card.require(), console);
    case Command::kVerify: return withEngines(verify);
    case Command::kTrial: return withEngines(trial);
    case Command::kWork: break;
  }
  return kExitFailure;
} catch (const Interrupted&) {
  // Scripts take status 0 to mean that the proofs hold.
  if (settings.command != Command::kVerify) throw;
  throw std::runtime_error("stopped before the proof was verified");
}

// A test leaves its results in files, but these have nothing else to show.
bool isRunForItsOutput(const Settings& settings) {
  return settings.onlyPrints() || settings.command == Command::kTrial;
}

void forgetThatItWasGivenUp(const Settings& settings, Card& card) {
  std::error_code ignored;
  const std::filesystem::path mark = givenUpMark(settings.engine.card());
  if (exists(mark, ignored) && (settings.engine.isForCpu() || card.find())) tryToRemove(mark);
}

// The card is held only in here. Returns as `work` does.
bool holdCardAndWork(Settings& settings, Role role, Console& console, Events& events,
                     const std::stop_source& stop) {
  Card card = cardOf(settings, role, console, stop.get_token());
  // A card that has not come back is still lost, and no reason to turn to the CPU.
  if (role >= Role::kRestarted && !settings.engine.isForCpu() && !card.find())
    throw CardLost(card.whyMissing());
  if (std::exchange(settings.showInfo, false) && !startWithInfo(settings, card, console)) return true;
  console.nameLog(settings.logFile);
  forgetThatItWasGivenUp(settings, card);
  EngineChooser engines = chooserOf(settings, card, console);
  return work(settings, engines, console, events, stop);
}

// Whether a pause has cut the work short.
bool workUntilPause(Settings& settings, Role role, Console& console, Events& events) {
  const PauseWatch pause;
  try {
    if (holdCardAndWork(settings, role, console, events, pause.stop())) return false;
  } catch (const Interrupted&) {
    if (!pause.hasSeenPause()) throw;
  }
  return pause.hasSeenPause();
}

// False if the card was lost.
bool workOnOneCard(Settings settings, Role role, Console& console) {
  Events events(settings, console);
  try {
    while (workUntilPause(settings, role, console, events) && sitOutPause(console, settings.interactive)) {
    }
    return true;
  } catch (const CardLost& loss) {
    console.nameLog(settings.logFile);
    console.startLog();
    console.warn(loss.what());
    events.take({.type = Event::Type::kCardLost, .message = loss.what()});
    return false;
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& failure) {
    events.take({.type = Event::Type::kFault, .message = failure.what(), .hasGivenUp = true});
    throw;
  }
}

// Only a new process can use the card again. The first process does the work itself until then, so that a run
// with no such trouble is one process to signals, to job schedulers and to nvidia-smi.
int afterLostCard(const Settings& settings, Role role, std::span<const std::string> arguments,
                  Console& console) {
  if (role != Role::kFirst) std::_Exit(kExitCardLost);  // the driver's own tidying up may hang
  if (platform::stopSignalled()) return kExitDone;
  platform::startAfresh(withRole(Role::kParent, arguments));
  return runAgainOnLostCard(settings, arguments, console);
}

// A bad settings file cannot name the log, so the usual one is told of it.
Settings settingsFor(std::span<const std::string> arguments, Role role, Console& console) try {
  const Warn saidAtTheStart = [](const std::string& /*line*/) {};
  return loadSettings(arguments, role == Role::kFirst ? console.warner() : saidAtTheStart);
} catch (const InputError&) {
  Settings ofFlags;
  CommandLine(arguments).applyTo(ofFlags);
  if (ofFlags.command == Command::kWork) console.nameLog(ofFlags.logFile);
  throw;
}

int runTests(const Settings& settings, Role role, std::span<const std::string> arguments, Console& console) {
  platform::catchSuspendSignal();
  if (const std::filesystem::path watched = logWatchedFor(settings);
      !watched.empty() && watched != settings.logFile)
    console.copyLogTo(watched);
  std::optional<Display> display;
  if (!settings.output.isCustom()) display.emplace(console);
  if (role == Role::kParent) return runAgainOnLostCard(settings, arguments, console);
  if (!settings.devices.empty()) return runOnEachCard(settings, arguments, console);
  return workOnOneCard(settings, role, console) ? kExitDone
                                                : afterLostCard(settings, role, arguments, console);
}

int run(std::vector<std::string> arguments, Console& console) {
  const Role role = takeRole(arguments);
  const Settings settings = settingsFor(arguments, role, console);
  console.labelLines(settings.label);
  const auto guard = settings.onlyPrints() ? nullptr : platform::guardAgainstDesktop();
  if (settings.command == Command::kWork) return runTests(settings, role, arguments, console);
  if (!settings.devices.empty()) return runOnEachCard(settings, arguments, console);
  const int status = runCommand(settings, console);
  if (isRunForItsOutput(settings)) requireOutput(console);
  return status;
}

}  // namespace
}  // namespace culehmer

int main(int argc, char** argv) {
  using namespace culehmer;
  platform::catchStopSignals();
  const auto utf8 = platform::showOutputAsUtf8();
  Console console(std::cout, std::cerr);
  try {
    return run({argv + 1, argv + argc}, console);
  } catch (const NoCard& error) {
    console.fail(error.what());
    console.startLog();
    return kExitBadInput;
  } catch (const InputError& error) {
    console.fail(error.what());
    return kExitBadInput;
  } catch (const Interrupted&) {
    return kExitDone;
  } catch (const std::bad_alloc&) {
    console.fail("the computer has run out of memory");
  } catch (const DeviceError& error) {
    for (const std::string_view line : split(error.what(), '\n'))
      console.fail(line);  // as NVRTC's log has many
  } catch (const std::exception& error) {
    console.fail(error.what());
  }
  console.startLog();
  return kExitFailure;
}
