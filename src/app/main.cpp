#include <exception>
#include <iostream>
#include <new>
#include <string>
#include <vector>

#include "app/commands/commands.h"
#include "app/options/flags.h"
#include "app/options/settings.h"
#include "app/ui/console.h"
#include "common/errors.h"
#include "common/identity.h"
#include "gpu/open_device.h"
#include "platform/stop_signals.h"
#include "platform/utf8_output.h"
#include "work/added_work.h"

namespace culehmer {
namespace {

std::string versionText() { return std::string(kNameAndVersion) + ", built for " + gpu::toolkitName(); }

int print(std::string_view text, Console& console) {
  console.showLines(text);
  return kExitDone;
}

// As in CUDALucas, -info goes on to whatever else there is to do. Returns whether there is anything.
bool startWithInfo(const Settings& settings, Card& card, Console& console) {
  const bool goesOn = settings.command != Command::kWork || settings.exponent || settings.waitsForWork ||
                      exists(settings.workFile) || hasAddedWork(settings.workFile);
  try {
    showInfo(*card.require(), console);
  } catch (const InputError& noCard) {
    showInfoWithoutCard(console);
    if (!goesOn) throw;
    console.warn(noCard.what());
  }
  return goesOn;
}

int runCommand(const Settings& settings, Console& console) {
  Card card(settings.engine.card());
  const bool onlyPrints = settings.command <= Command::kCompare;
  if (settings.showInfo && !onlyPrints && !startWithInfo(settings, card, console)) return kExitDone;
  const auto withEngines = [&](auto command) {
    EngineChooser engines(settings.engine, settings.families, card,
                          [&](const std::string& line) { console.say(line); });
    return command(settings, engines, console);
  };
  switch (settings.command) {
    case Command::kHelp: return print(helpText(settings.families), console);
    case Command::kVersion: return print(versionText(), console);
    case Command::kCompare: return compare(settings, console);
    case Command::kSelfTest: return withEngines(selfTest);
    case Command::kThreadBench:
    case Command::kBench: return bench(settings, card.require(), console);
    case Command::kMemoryTest: return testMemory(settings, *card.require(), console);
    case Command::kVerify: return withEngines(verify);
    case Command::kTrial: return withEngines(trial);
    case Command::kWork: return withEngines(work);
  }
  return kExitFailure;
}

}  // namespace
}  // namespace culehmer

int main(int argc, char** argv) {
  using namespace culehmer;
  platform::catchStopSignals();
  const auto utf8 = platform::showOutputAsUtf8();
  Console console(std::cout, std::cerr);
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const Settings settings = loadSettings(arguments, console.warner());
    console.labelLines(settings.label);
    return settings.devices.empty() ? runCommand(settings, console)
                                    : runOnEachCard(settings, arguments, console);
  } catch (const InputError& error) {
    console.fail(error.what());
    return kExitBadInput;
  } catch (const std::bad_alloc&) {
    console.fail("the computer has run out of memory");
  } catch (const std::exception& error) {
    console.fail(error.what());
  }
  console.startLog();
  return kExitFailure;
}
