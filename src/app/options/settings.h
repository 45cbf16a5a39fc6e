// All that the user has asked for, on the command line and in the ini file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/warn.h"
#include "cufftbench/choice/engine_request.h"
#include "cufftbench/measure/bench.h"
#include "loop/user_link.h"
#include "run/work_settings.h"

namespace culehmer {

enum class Command : std::uint8_t {
  kHelp,
  kVersion,
  kStatus,
  kHealth,
  kPause,
  kResume,
  kCompare,
  kSelfTest,
  kThreadBench,
  kPrintPlans,
  kBench,
  kMemoryTest,
  kVerify,
  kTrial,
  kWork
};

inline constexpr std::string_view kAllDevices = "all";

// The look of the progress lines.
struct OutputSettings {
  [[nodiscard]] bool isCustom() const { return headerInterval != 0 && !line.empty(); }

  std::int64_t headerInterval = 0;  // lines between headers; 0 asks for the classic line, −1 for no header
  std::string header;
  std::string line;
};

struct MemoryTestSize {
  std::size_t chunks = 0;
  std::uint64_t passes = 0;  // for each pattern
};

struct Settings : WorkSettings {
  Command command = Command::kWork;
  const Kind* kind = kinds.front();  // for the exponent of the command line; a work line names its own
  std::map<std::string, std::string> bounds;  // for that exponent, by name, and as they were typed
  std::uint64_t trialIterations = 0;
  bool longSelfTest = false;
  bool showInfo = false;
  bool wantsJson = false;  // of --status
  BenchRange bench;
  MemoryTestSize memoryTest;
  std::optional<std::uint64_t> mostPercentSlower;  // than the first report, that --compare lets pass
  std::vector<std::filesystem::path> files;        // the proofs to verify, or the reports to compare

  std::vector<std::string> devices;  // the cards to run a worker on each, or kAllDevices alone
  std::optional<unsigned> workers;   // tests at once on each card; if absent, as many as pay
  Families families = builtInFamilies();
  EngineRequest engine;
  LoopSettings loopSettings;

  std::filesystem::path iniFile;  // empty if there is none
  std::filesystem::path logFile = "culehmer.log";

  std::string label;  // for every line of the screen and the log
  OutputSettings output;
  std::uint64_t errorReset = 85;  // the percentage of the displayed round-off that lasts into the next report
  bool interactive = false;
  std::string onEvent;  // a command for the shell, or empty

  // Such a command needs no card, and is over at once.
  [[nodiscard]] bool onlyPrints() const { return command <= Command::kCompare; }

  [[nodiscard]] bool looksAtFolder() const {
    return command == Command::kStatus || command == Command::kHealth;
  }

  // What the exponent of the command line asks for. Throws InputError.
  [[nodiscard]] Assignment assignment() const;

  // The help and the version beat any other command. Any other two throw InputError.
  void askFor(Command another);
};

// The command line beats the ini file. Throws InputError.
Settings loadSettings(std::span<const std::string> arguments, const Warn& warn);

}  // namespace culehmer
