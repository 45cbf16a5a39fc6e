#include "app/options/options.h"

#include <fmt/format.h>

#include <array>

#include "app/options/values.h"
#include "common/errors.h"
#include "common/text.h"
#include "cufftbench/report/comparison_output.h"
#include "math/numbers.h"
#include "work/folder_files.h"

namespace culehmer {
namespace {

void askForHelp(Settings& settings, Values /*none*/) { settings.askFor(Command::kHelp); }

void askForVersion(Settings& settings, Values /*none*/) { settings.askFor(Command::kVersion); }

void askForTrial(Settings& settings, Values values) {
  settings.askFor(Command::kTrial);
  settings.trialIterations = parseInterval(values[0]);
}

void askForVerification(Settings& settings, Values values) {
  settings.askFor(Command::kVerify);
  for (const auto& value : values) settings.files.push_back(parsePath(value));
}

void askForSelfTest(Settings& settings, Values values) {
  settings.askFor(Command::kSelfTest);
  settings.longSelfTest = !values.empty() && parseNumber(values[0], 0, 99) != 0;
}

// A bare number is in K, as CUDALucas has it here.
std::uint64_t parseBenchLength(const std::string& text) {
  return parseLength(isDigits(text) ? text + 'K' : text);
}

template <Command Which>
void askForBench(Settings& settings, Values values) {
  settings.askFor(Which);
  const BenchRange range{parseBenchLength(values[0]), parseBenchLength(values[1]),
                         values.size() > 2 ? static_cast<int>(parseNumber(values[2], 1, 1000)) : 1};
  if (range.shortest > range.longest) throw InputError("the first length must not be above the second");
  if (values.size() > 3) parseNumber(values[3], 0, 15);  // it only narrows CUDALucas's own search
  settings.bench = range;
}

void askForMemoryTest(Settings& settings, Values values) {
  settings.askFor(Command::kMemoryTest);
  settings.memoryTest = {.chunks = parseNumber(values[0], 1, 1'000'000),
                         .passes = 1000 * parseNumber(values[1], 1, 1'000'000)};
}

void askForComparison(Settings& settings, Values values) {
  settings.askFor(Command::kCompare);
  for (const auto& value : values) settings.files.push_back(parsePath(value));
  if (settings.files.size() > kMostReports)
    throw InputError(fmt::format("give at most {} reports", kMostReports));
}

void useOneCard(Settings& settings, Values values) {
  settings.engine.device = parseDevice(values[0]);
  settings.devices.clear();
}

void useFilesOfWorker(Settings& settings, Values values) {
  const auto worker = static_cast<unsigned>(parseNumber(values[0], 0, 9999));
  settings.workFile = workFileOf(worker);
  settings.resultsFile = resultsFileOf(worker);
}

void keepAllCheckpoints(Settings& settings, Values values) {
  settings.loopSettings.keepAllCheckpoints = true;
  if (!values.empty()) settings.loopSettings.saveFolder = parsePath(values[0]);
}

// An odd number is the exponent, unless there is such a folder.
bool isSaveFolder(const std::string& word) {
  std::error_code ignored;
  return wholeNumber(word).value_or(0) % 2 == 0 || std::filesystem::is_directory(word, ignored);
}

bool isBlockSize(const std::string& word) { return wholeNumber(word).value_or(1) % 2 == 0; }

bool isSelfTestKind(const std::string& word) { return isDigits(word) && word.size() <= 2; }

void bePolite(Settings& settings, Values values) {
  const std::uint64_t iterations = parseNumber(values[0], 0, kLongestInterval);
  settings.loopSettings.polite = iterations != 0;
  if (iterations != 0) settings.loopSettings.politeIterations = iterations;
}

void setHeaderInterval(Settings& settings, Values values) {
  settings.output.headerInterval =
      values[0] == "-1" ? -1 : static_cast<std::int64_t>(parseNumber(values[0], 0, 1'000'000));
}

// As in Prime95, 0 is for none.
void setInterimResidues(Settings& settings, Values values) {
  const std::uint64_t iterations = parseNumber(values[0], 0, kLongestInterval);
  settings.loopSettings.interimIterations = iterations == 0 ? UINT64_MAX : iterations;
}

void setResultsFormat(Settings& settings, Values values) {
  const std::string format = lowerCase(values[0]);
  if (format != "json" && format != "text")
    throw InputError("expected json or text, not " + inQuotes(values[0]));
  settings.resultsFormat = format == "json" ? ResultsFormat::kJson : ResultsFormat::kText;
}

// Every CUDALucas.ini says 0, which must not insist on a card where there is none.
void setDevice(Settings& settings, Values values) {
  if (const std::string device = parseDevice(values[0]); device != "0") settings.engine.device = device;
}

// A flag says so by being there, and a key by its value.
bool isOn(Values values) { return values.empty() || parseSwitch(values[0]); }

Seconds minutes(Values values) { return std::chrono::minutes(parseNumber(values[0], 1, 100'000)); }

// CUDALucas writes "0" for no format.
std::string outputFormat(Values values) { return trimmed(values[0]) == "0" ? "" : values[0]; }

bool isWork(const Settings& s) { return s.command == Command::kWork; }
bool isTestOrTrial(const Settings& s) { return isWork(s) || s.command == Command::kTrial; }
bool runsTheLoop(const Settings& s) { return isTestOrTrial(s) || s.command == Command::kSelfTest; }
bool computes(const Settings& s) { return runsTheLoop(s) || s.command == Command::kVerify; }
bool mayShift(const Settings& s) { return runsTheLoop(s) && s.kind->traits().hasShift; }
bool mayProve(const Settings& s) { return isWork(s) && (!s.exponent || s.kind->traits().makesProofs); }

constexpr Scope kTests{"tests", isWork};
constexpr Scope kTestsAndTrials{"tests and trials", isTestOrTrial};
constexpr Scope kLoops{"tests, trials and the self-test", runsTheLoop};
constexpr Scope kEngines{"tests, trials, the self-test and --verify", computes};
constexpr Scope kLucasLehmer{"Lucas-Lehmer tests", mayShift};
constexpr Scope kProofs{"PRP tests", mayProve};
constexpr Scope kCards{"commands that use a card", [](const Settings& s) { return !s.onlyPrints(); }};
constexpr Scope kQueue{"a work file", [](const Settings& s) { return isWork(s) && !s.exponent; }};
constexpr Scope kSeveral{"a work file or a trial",
                         [](const Settings& s) { return kQueue.covers(s) || s.command == Command::kTrial; }};
constexpr Scope kComparisons{"--compare", [](const Settings& s) { return s.command == Command::kCompare; }};
constexpr Scope kFolder{"tests, --status and --health",
                        [](const Settings& s) { return isWork(s) || s.looksAtFolder(); }};

constexpr std::string_view kAlwaysMeasured = "has no effect: round-off is measured on every iteration";
constexpr std::string_view kNeverSpins = "has no effect: the program sleeps while the card works";

constexpr Option heading(std::string_view subject) { return {"", "", "", subject, nullptr}; }

constexpr Option keyOnly(std::string_view key, void (*apply)(Settings&, Values),
                         ValueForm form = ValueForm::kWord) {
  return {"", "", key, "", apply, {}, form};
}

using enum ValueForm;

constexpr auto kOptions = std::to_array<Option>({
    heading("Work and results"),
    {"--proof-power", "K", "ProofPower", "of PRP proofs, up to 13; 0 for none (default: auto)",
     [](Settings& s, Values v) { s.proofPower = parseProofPower(v[0]); }, kProofs},
    {"--terms-folder", "DIR", "TermsFolder", "keep the terms for PRP proofs there, on a larger disk",
     [](Settings& s, Values v) { s.termsFolder = parsePath(v[0]); }, kProofs, kPath},
    {"--b1", "N", "", "with --pm1: the bound of stage 1 (default: chosen)",
     [](Settings& s, Values v) { s.bounds["B1"] = v[0]; }, kTests},
    {"--b2", "N", "", "with --pm1: the bound of stage 2 (default: chosen)",
     [](Settings& s, Values v) { s.bounds["B2"] = v[0]; }, kTests},
    {"--wait", "", "WaitForWork", "when there is no work, wait for more",
     [](Settings& s, Values v) { s.waitsForWork = isOn(v); }, kQueue},
    {"--worker", "N", "", "use AutoPrimeNet's worktodo-N.txt and results-N.txt", useFilesOfWorker, kFolder},
    {"-i", "FILE", "", "settings (default culehmer.ini, else CUDALucas.ini)",
     [](Settings& s, Values v) { s.iniFile = parsePath(v[0]); }},

    heading("Cards and engines"),
    {"-d", "CARD", "", "use this card: its number from 0, PCI address or UUID", useOneCard, kCards},
    {"--devices", "LIST", "Devices", "one worker on each of these cards, such as 0,1 or all",
     [](Settings& s, Values v) { s.devices = parseDevices(v[0]); }, kCards},
    {"--workers", "N", "Workers", "run N tests at once on each card (default: auto)",
     [](Settings& s, Values v) { s.workers = parseWorkers(v[0]); }, kSeveral},
    {"--engine", "NAME", "Engine", "auto (the default), a GPU engine, or gmp for the CPU",
     [](Settings& s, Values v) { s.engine.name = parseEngine(v[0], s.families); }},
    {"-f", "LENGTH", "FFTLength", "FFT length, such as 4096K (default 0: automatic)",
     [](Settings& s, Values v) { s.engine.length = parseLength(v[0]); }, kEngines},
    {"--card-memory", "SIZE", "CardMemory", "take at most this much of a card's memory, such as 7G",
     [](Settings& s, Values v) { s.cardMemory = parseMemory(v[0]); }, kCards},
    {"-polite", "N", "", "let other programs at the card every N iterations; 0 is off", bePolite, kLoops},
    {"-info", "", "PrintDeviceInfo", "describe the card, then carry on",
     [](Settings& s, Values v) { s.showInfo = isOn(v); }, kCards},

    heading("Saves and checks"),
    {"-c", "N", "CheckpointIterations", "save every N iterations (default: every five minutes)",
     [](Settings& s, Values v) { s.loopSettings.checkpointIterations = parseInterval(v[0]); }, kTests},
    {"-s", "[FOLDER]", "", "keep a copy of every checkpoint in FOLDER (default savefiles)",
     keepAllCheckpoints, kTests, kPath, isSaveFolder},
    {"--checksums", "on|off", "Checksums", "check every Lucas-Lehmer squaring exactly (default: on)",
     [](Settings& s, Values v) { s.loopSettings.checksums = isOn(v); }, kLucasLehmer},
    {"-e", "N", "ErrorLimit", "allow round-off up to N hundredths (default 40)",
     [](Settings& s, Values v) { s.loopSettings.roundOffLimit = parseErrorLimit(v[0]); }, kEngines},
    {"--shift", "N", "", "the first shift of a new Lucas-Lehmer test (default: random)",
     [](Settings& s, Values v) { s.shift = parseNumber(v[0], 0, kLargestExponent - 1); }, kLucasLehmer},

    heading("The screen"),
    {"-x", "N", "ReportIterations", "report every N iterations (default 10000)",
     [](Settings& s, Values v) { s.loopSettings.reportIterations = parseInterval(v[0]); }, kLoops},
    {"--label", "TEXT", "", "put TEXT before every line of the screen and the log",
     [](Settings& s, Values v) { s.label = parseLabel(v[0]); }},
    {"-k", "", "Interactive", "take keys while a test runs; z lists them",
     [](Settings& s, Values v) { s.interactive = isOn(v); }, kEngines},

    heading("The work in this folder"),
    {"--status", "", "", "show the queue and what is to be handed in; change nothing",
     [](Settings& s, Values /*none*/) { s.askFor(Command::kStatus); }},
    {"--json", "", "", "with --status: print it as JSON, for scripts",
     [](Settings& s, Values /*none*/) { s.wantsJson = true; }},
    {"--health", "", "", "say in one line whether all is well; exit 1 if not",
     [](Settings& s, Values /*none*/) { s.askFor(Command::kHealth); }},
    {"--pause", "", "", "make every worker here save and free its card",
     [](Settings& s, Values /*none*/) { s.askFor(Command::kPause); }},
    {"--resume", "", "", "let them go on", [](Settings& s, Values /*none*/) { s.askFor(Command::kResume); }},

    heading("Checking and tuning"),
    {"--iters", "N", "", "time N iterations of EXPONENT, print JSON, and save nothing", askForTrial},
    {"--verify", "FILE ...", "", "check each of these PRP proofs", askForVerification},
    {"-r",
     "[N]",
     "",
     "self-test against known residues: 0 is short, 1 is long",
     askForSelfTest,
     {},
     kWord,
     isSelfTestKind},
    {"-memtest", "S I", "", "test S chunks of 25 MiB of the card's memory, I times over", askForMemoryTest},
    {"-cufftbench", "S E I", "", "time lengths from S K to E K in I passes, and use the best",
     askForBench<Command::kBench>},
    {"-threadbench", "S E I M", "", "search for the fastest plans on this card at those lengths",
     askForBench<Command::kThreadBench>},
    {"--print-plans", "S E", "", "for developers: measure the built-in tables afresh, and print them",
     askForBench<Command::kPrintPlans>},
    {"--compare", "A B ...", "", "compare the reports of -cufftbench for speed and error", askForComparison},
    {"--fail-if-slower", "N", "", "with --compare: fail if a build is N% slower than the first",
     [](Settings& s, Values v) { s.mostPercentSlower = parseNumber(v[0], 0, 1000); }, kComparisons},

    heading("Others"),
    {"-h", "", "", "show this help", askForHelp},
    {"--help", "", "", "", askForHelp},
    {"-v", "", "", "show the version", askForVersion},
    {"--version", "", "", "", askForVersion},
    {"-threads",
     "[A] [B]",
     "Threads",
     "has no effect: each engine sets its own block sizes",
     nullptr,
     {},
     kWord,
     isBlockSize},
    {"-t", "", "RoundoffTest", kAlwaysMeasured, nullptr},

    keyOnly(
        "WorkFile", [](Settings& s, Values v) { s.workFile = parsePath(v[0]); }, kPath),
    keyOnly(
        "ResultsFile", [](Settings& s, Values v) { s.resultsFile = parsePath(v[0]); }, kPath),
    keyOnly(
        "LogFile", [](Settings& s, Values v) { s.logFile = parsePath(v[0]); }, kPath),
    keyOnly(
        "SaveFolder", [](Settings& s, Values v) { s.loopSettings.saveFolder = parsePath(v[0]); }, kPath),
    keyOnly("PMinus1", [](Settings& s, Values v) { s.runsPreludes = lowerCase(v[0]) == "auto" || isOn(v); }),
    keyOnly("ResultsFormat", setResultsFormat),
    keyOnly("User", [](Settings& s, Values v) { s.credit.user = parseCreditName(v[0]); }),
    keyOnly("Computer", [](Settings& s, Values v) { s.credit.computer = parseCreditName(v[0]); }),
    keyOnly("SaveAllCheckpoints", [](Settings& s, Values v) { s.loopSettings.keepAllCheckpoints = isOn(v); }),
    keyOnly("DeviceNumber", setDevice),
    keyOnly("CheckpointMinutes", [](Settings& s, Values v) { s.loopSettings.checkpointTime = minutes(v); }),
    keyOnly("JacobiMinutes", [](Settings& s, Values v) { s.loopSettings.jacobiTime = minutes(v); }),
    keyOnly("InterimResidues", setInterimResidues),
    keyOnly(
        "OnEvent", [](Settings& s, Values v) { s.onEvent = v[0]; }, kForShell),
    keyOnly("ErrorReset", [](Settings& s, Values v) { s.errorReset = parseNumber(v[0], 0, 100); }),
    keyOnly("Polite", [](Settings& s, Values v) { s.loopSettings.polite = isOn(v); }),
    keyOnly("PoliteValue",
            [](Settings& s, Values v) { s.loopSettings.politeIterations = parseInterval(v[0]); }),
    keyOnly("OutputHInterval", setHeaderInterval),
    keyOnly(
        "OutputHeader", [](Settings& s, Values v) { s.output.header = outputFormat(v); }, kRestOfLine),
    keyOnly(
        "OutputString", [](Settings& s, Values v) { s.output.line = outputFormat(v); }, kRestOfLine),
    {"", "", "ErrorIterations", kAlwaysMeasured, nullptr},
    {"", "", "BigCarry", "has no effect: carries are always wide enough", nullptr},
    {"", "", "Sleep", kNeverSpins, nullptr},
    {"", "", "SleepValue", kNeverSpins, nullptr},
});

}  // namespace

// The kinds' flags come first under the first heading.
std::span<const Option> options() {
  static const std::vector<Option> kAll = [] {
    std::vector<Option> all = {kOptions.front()};
    for (const Kind* kind : builtInKinds()) {
      const KindFlag& flag = kind->traits().flag;
      if (flag.name.empty()) continue;
      all.emplace_back(Option{flag.name, "", "", flag.help, nullptr, kTestsAndTrials}).kind = kind;
    }
    all.insert(all.end(), kOptions.begin() + 1, kOptions.end());
    return all;
  }();
  return kAll;
}

}  // namespace culehmer
