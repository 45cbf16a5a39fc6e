#include "app/options/flags.h"

#include <fmt/format.h>

#include <array>

#include "app/options/values.h"
#include "common/errors.h"
#include "common/identity.h"
#include "common/words.h"
#include "cufftbench/report/comparison_output.h"
#include "math/numbers.h"
#include "work/folder_files.h"

namespace culehmer {
namespace {

void askForHelp(Settings& settings, FlagValues /*none*/) { settings.askFor(Command::kHelp); }

void askForVersion(Settings& settings, FlagValues /*none*/) { settings.askFor(Command::kVersion); }

void askForTrial(Settings& settings, FlagValues values) {
  settings.askFor(Command::kTrial);
  settings.trialIterations = parseInterval(values[0]);
}

void askForVerification(Settings& settings, FlagValues values) {
  settings.askFor(Command::kVerify);
  settings.proofFile = parsePath(values[0]);
}

void askForSelfTest(Settings& settings, FlagValues values) {
  settings.askFor(Command::kSelfTest);
  settings.longSelfTest = !values.empty() && parseNumber(values[0], 0, 99) != 0;
}

// A bare number is in K, as CUDALucas has it here.
std::uint64_t parseBenchLength(const std::string& text) {
  return parseLength(isDigits(text) ? text + 'K' : text);
}

template <Command Which>
void askForBench(Settings& settings, FlagValues values) {
  settings.askFor(Which);
  const BenchRange range{parseBenchLength(values[0]), parseBenchLength(values[1]),
                         static_cast<int>(parseNumber(values[2], 1, 1000))};
  if (range.shortest > range.longest) throw InputError("the first length must not be above the second");
  if (values.size() > 3) parseNumber(values[3], 0, 15);  // it only narrows CUDALucas's own search
  if (settings.command == Which) settings.bench = range;
}

void askForMemoryTest(Settings& settings, FlagValues values) {
  settings.askFor(Command::kMemoryTest);
  settings.memoryTest = {.chunks = parseNumber(values[0], 1, 1'000'000),
                         .passes = 1000 * parseNumber(values[1], 1, 1'000'000)};
}

void askForComparison(Settings& settings, FlagValues values) {
  if (values.size() > kMostReports) throw InputError(fmt::format("give at most {} reports", kMostReports));
  settings.askFor(Command::kCompare);
  settings.reports.clear();
  for (const auto& value : values) settings.reports.push_back(parsePath(value));
}

void useOneCard(Settings& settings, FlagValues values) {
  settings.engine.device = parseDevice(values[0]);
  settings.devices.clear();
}

void useFilesOfWorker(Settings& settings, FlagValues values) {
  const auto worker = static_cast<unsigned>(parseNumber(values[0], 0, 9999));
  settings.workFile = workFileOf(worker);
  settings.resultsFile = resultsFileOf(worker);
}

void keepAllCheckpoints(Settings& settings, FlagValues values) {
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

void bePolite(Settings& settings, FlagValues values) {
  const std::uint64_t iterations = parseNumber(values[0], 0, kLongestInterval);
  settings.loopSettings.polite = iterations != 0;
  if (iterations != 0) settings.loopSettings.politeIterations = iterations;
}

constexpr auto kFlags = std::to_array<Flag>({
    {"--prp", "", "run a PRP test of EXPONENT, with a proof, not Lucas-Lehmer",
     [](Settings& s, FlagValues /*none*/) { s.workType = WorkType::kPrp; }},
    {"--proof-power", "K", "the power of PRP proofs, to 13; 0 for none (default: auto)",
     [](Settings& s, FlagValues v) { s.proofPower = parseProofPower(v[0]); }},
    {"--terms-folder", "DIR", "keep the terms for PRP proofs in DIR, as on a larger disk",
     [](Settings& s, FlagValues v) { s.termsFolder = parsePath(v[0]); }},
    {"-d", "CARD", "use this card: its number from 0, its PCI address or its UUID", useOneCard},
    {"--devices", "LIST", "one worker on each of these cards, such as 0,1 or all",
     [](Settings& s, FlagValues v) { s.devices = parseDevices(v[0]); }},
    {"--workers", "N", "run N tests at once on each card (default: auto)",
     [](Settings& s, FlagValues v) { s.workers = parseWorkers(v[0]); }},
    {"--wait", "", "when there is no work, wait for more",
     [](Settings& s, FlagValues /*none*/) { s.waitsForWork = true; }},
    {"--worker", "N", "use AutoPrimeNet's worktodo-N.txt and results-N.txt", useFilesOfWorker},
    {"--label", "TEXT", "put TEXT before every line of the screen and the log",
     [](Settings& s, FlagValues v) { s.label = parseLabel(v[0]); }},
    {"--engine", "NAME", "auto (the default), a GPU engine, or gmp for the CPU",
     [](Settings& s, FlagValues v) { s.engine.name = parseEngine(v[0], s.families); }},
    {"-f", "LENGTH", "FFT length, such as 4096K (default 0: automatic)",
     [](Settings& s, FlagValues v) { s.engine.length = parseLength(v[0]); }},
    {"-c", "N", "save every N iterations (default: every five minutes)",
     [](Settings& s, FlagValues v) { s.loopSettings.checkpointIterations = parseInterval(v[0]); }},
    {"-x", "N", "report every N iterations (default 10000)",
     [](Settings& s, FlagValues v) { s.loopSettings.reportIterations = parseInterval(v[0]); }},
    {"-s", "[FOLDER]", "keep a copy of every checkpoint in FOLDER (default savefiles)", keepAllCheckpoints,
     isSaveFolder},
    {"-e", "N", "allow round-off up to N hundredths (default 40)",
     [](Settings& s, FlagValues v) { s.loopSettings.roundOffLimit = parseErrorLimit(v[0]); }},
    {"--checksums", "on|off", "check every Lucas-Lehmer squaring exactly (default: on)",
     [](Settings& s, FlagValues v) { s.loopSettings.checksums = parseSwitch(v[0]); }},
    {"--shift", "N", "the first shift of a new Lucas-Lehmer test (default: random)",
     [](Settings& s, FlagValues v) { s.shift = parseNumber(v[0], 0, kLargestExponent - 1); }},
    {"-polite", "N", "let other programs at the card every N iterations; 0 is off", bePolite},
    {"-k", "", "take keys while a test runs; z lists them",
     [](Settings& s, FlagValues /*none*/) { s.interactive = true; }},
    {"-i", "FILE", "settings file (default culehmer.ini, else CUDALucas.ini)",
     [](Settings& s, FlagValues v) { s.iniFile = parsePath(v[0]); }},
    {"-threads", "[A] [B]", "has no effect: each engine sets its own block sizes", nullptr, isBlockSize},
    {"-t", "", "has no effect: round-off is measured on every iteration", nullptr},
    {"--status", "", "show the queue and what is to be handed in; change nothing",
     [](Settings& s, FlagValues /*none*/) { s.askFor(Command::kStatus); }},
    {"--json", "", "with --status: print it as JSON, for scripts",
     [](Settings& s, FlagValues /*none*/) { s.wantsJson = true; }},
    {"--iters", "N", "time N iterations of EXPONENT, print JSON, and save nothing", askForTrial},
    {"--verify", "FILE", "check a PRP proof", askForVerification},
    {"-r", "[N]", "self-test against known residues: 0 is short, 1 is long", askForSelfTest, isSelfTestKind},
    {"-memtest", "S I", "test S chunks of 25 MiB of the card's memory, I times over", askForMemoryTest},
    {"-cufftbench", "S E I", "time lengths from S K to E K in I passes, and use the best",
     askForBench<Command::kBench>},
    {"-threadbench", "S E I M", "likewise for other ways to launch our own kernels",
     askForBench<Command::kThreadBench>},
    {"--compare", "A B ...", "compare the reports of -cufftbench for speed and error", askForComparison},
    {"-info", "", "describe the card, then carry on",
     [](Settings& s, FlagValues /*none*/) { s.showInfo = true; }},
    {"-h", "", "show this help", askForHelp},
    {"--help", "", "", askForHelp},
    {"-v", "", "show the version", askForVersion},
    {"--version", "", "", askForVersion},
});

}  // namespace

std::span<const Flag> flags() { return kFlags; }

std::string helpText(const Families& families) {
  std::string text =
      fmt::format(R"({}: tests whether 2^p - 1 is prime, by the Lucas-Lehmer test or a PRP test.

Usage: culehmer [FLAGS] [EXPONENT | WORK_FILE]

With neither, it works through worktodo.txt. Results go to results.txt.
Ctrl-C saves and stops, and the next start goes on from there.

)",
                  kNameAndVersion);
  for (const Flag& flag : kFlags) {
    if (flag.help.empty()) continue;
    text += fmt::format("  {:<22}{}\n", fmt::format("{} {}", flag.name, flag.values), flag.help);
  }
  return text + "\nThe GPU engines are " + namesOf(families) + R"(.

Examples:
  culehmer 86243                    test one exponent
  culehmer 86243 --prp              the same by a PRP test, with a proof
  culehmer -d 1 -k                  work through worktodo.txt on the second card
  culehmer --devices all --wait     use every card, and wait for more work
  culehmer --status                 see how far the work has got
  culehmer 74207281 --iters 40000   see how fast this card is
  culehmer -cufftbench 1024 8192 5  tune for this card
  culehmer -r                       check this card against known residues)";
}

}  // namespace culehmer
