#include "app/options/settings.h"

#include <fmt/format.h>

#include "app/options/command_line.h"
#include "app/options/ini_file.h"
#include "common/errors.h"

namespace culehmer {
namespace {

std::filesystem::path usualIniFile() {
  for (const char* const name : {"culehmer.ini", "CUDALucas.ini"}) {
    if (std::filesystem::exists(name)) return name;
  }
  return {};
}

void checkExponent(const Settings& settings) {
  if (!settings.bounds.empty() && !settings.kind->traits().takesBounds) {
    throw InputError(
        "--b1 and --b2 need --pm1, as in: culehmer 86243 --pm1 --b1 50000; in a work file, write B1=50000; "
        "before a line");
  }
  if (settings.exponent) {
    static_cast<void>(settings.assignment());
  } else if (settings.kind != settings.kinds.front()) {
    const KindFlag& flag = settings.kind->traits().flag;
    throw InputError(
        fmt::format("{0} needs an exponent, as in: culehmer 86243 {0}; in a work file, write {1}", flag.name,
                    flag.exampleLine));
  }
}

void checkTrial(const Settings& settings) {
  if (!settings.exponent) throw InputError("--iters needs an exponent, as in: culehmer 86243 --iters 1000");
  const std::uint64_t whole = settings.kind->iterations(settings.assignment(), 0);
  if (settings.trialIterations > whole) {
    throw InputError(
        fmt::format("--iters: the whole test of M{} has only {} iterations", *settings.exponent, whole));
  }
}

bool runsOnManyCards(const Settings& settings) {
  return settings.command == Command::kSelfTest || settings.command == Command::kMemoryTest ||
         (settings.command == Command::kWork && !settings.exponent);
}

void checkTogether(const Settings& settings) {
  if (settings.wantsJson && settings.command != Command::kStatus)
    throw InputError("--json is only for --status");
  if (settings.looksAtFolder() && settings.exponent) {
    throw InputError(fmt::format("{} shows the whole folder, and takes no exponent",
                                 settings.command == Command::kStatus ? "--status" : "--health"));
  }
  if (settings.command >= Command::kTrial) checkExponent(settings);
  if (settings.command == Command::kTrial) checkTrial(settings);
  if (settings.exponent && settings.shift && *settings.shift >= *settings.exponent) {
    throw InputError(fmt::format("--shift: it must be less than the exponent, {}", *settings.exponent));
  }
  const auto plain = [](const std::filesystem::path& file) { return absolute(file).lexically_normal(); };
  if (plain(settings.workFile) == plain(settings.resultsFile) ||
      plain(settings.workFile) == plain(settings.logFile) ||
      plain(settings.resultsFile) == plain(settings.logFile)) {
    throw InputError("the work file, the results file and the log must be three different files");
  }
}

}  // namespace

Assignment Settings::assignment() const {
  std::string prefix;
  for (const auto& [name, value] : bounds)
    prefix += fmt::format("{}{}={}", prefix.empty() ? "" : ",", name, value);
  return std::get<Assignment>(
      kind->parse({.fields = std::to_string(exponent.value_or(0)), .bounds = prefix}));
}

void Settings::askFor(Command another) {
  const bool clash = command != Command::kWork && command != another;
  command = std::min(command, another);
  if (clash && command > Command::kVersion)
    throw InputError("another flag asks for another command: give one at a time");
}

Settings loadSettings(std::span<const std::string> arguments, const Warn& warn) {
  const CommandLine commandLine(arguments);

  // The flags say which ini file to read, and -h must work whatever that holds.
  Settings fromFlags;
  commandLine.applyTo(fromFlags);
  if (fromFlags.command == Command::kHelp || fromFlags.command == Command::kVersion) {
    Settings plain;
    plain.command = fromFlags.command;
    commandLine.explainWhatIsIdle(plain, warn);
    return plain;
  }
  if (!fromFlags.devices.empty() && !runsOnManyCards(fromFlags)) {
    throw InputError(
        "--devices is for a work file, -r and -memtest; for anything else, name one card with -d");
  }

  Settings settings;
  settings.iniFile = fromFlags.iniFile.empty() ? usualIniFile() : fromFlags.iniFile;
  if (!settings.iniFile.empty()) readIniFile(settings.iniFile, settings, warn);
  commandLine.applyTo(settings);
  if (!runsOnManyCards(settings)) settings.devices.clear();
  checkTogether(settings);
  commandLine.explainWhatIsIdle(settings, warn);
  return settings;
}

}  // namespace culehmer
