#include "app/options/ini_keys.h"

#include <array>
#include <chrono>
#include <optional>

#include "app/options/values.h"
#include "common/errors.h"
#include "common/io/text_file.h"
#include "common/words.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

using Text = std::string_view;

Text beforeComment(Text value) { return withoutComment(value.substr(0, value.find(';'))); }

// What lies between the quotation marks, if the value starts with one.
std::optional<Text> quotedPart(Text value) {
  value = trimmed(value);
  if (!value.starts_with('"') && !value.starts_with('\'')) return std::nullopt;
  const std::size_t end = value.find(value.front(), 1);
  if (end == Text::npos || !beforeComment(value.substr(end + 1)).empty()) return std::nullopt;
  return value.substr(1, end - 1);
}

Text word(Text value) { return quotedPart(value).value_or(beforeComment(value)); }

bool endsInExtension(Text name) {
  const std::size_t mark = name.find_last_of(". \t/\\");
  return mark != Text::npos && mark != 0 && name[mark] == '.' && mark + 1 != name.size();
}

// Whether the #, ; or // that starts `rest` is the start of a comment, and not a part of a file's name.
bool startsComment(Text name, Text rest) {
  const bool followsBlank = name.ends_with(' ') || name.ends_with('\t');
  if (!followsBlank) return endsInExtension(name) && rest.find_first_of("./\\") == Text::npos;
  const Text next = rest.substr(rest.starts_with("//") ? 2 : 1, 1);
  if (trimmed(next).empty() || endsInExtension(trimmed(name))) return true;
  if (isDigits(next)) return false;  // as in "card #2"
  if (!endsInExtension(trimmed(rest))) return true;
  throw InputError(inQuotes(rest) + " may be a comment or a part of the name: put the name in quotes");
}

std::filesystem::path path(Text value) {
  if (const auto quoted = quotedPart(value)) return parsePath(*quoted);
  for (std::size_t i = 0; i < value.size(); ++i) {
    const Text rest = value.substr(i);
    const bool isMark = rest.starts_with('#') || rest.starts_with(';') || rest.starts_with("//");
    if (isMark && startsComment(value.substr(0, i), rest)) return parsePath(trimmed(value.substr(0, i)));
  }
  return parsePath(trimmed(value));
}

Seconds minutes(Text value) { return std::chrono::minutes(parseNumber(word(value), 1, 100'000)); }

// CUDALucas writes "0" for no format. Any other runs to the end of the line.
std::string outputFormat(Text value) {
  return std::string(trimmed(value) == "0" ? "" : quotedPart(value).value_or(value));
}

void setHeaderInterval(Settings& settings, Text value) {
  settings.output.headerInterval =
      word(value) == "-1" ? -1 : static_cast<std::int64_t>(parseNumber(word(value), 0, 1'000'000));
}

void setResultsFormat(Settings& settings, Text value) {
  const std::string format = lowerCase(word(value));
  if (format != "json" && format != "text") throw InputError("expected json or text, not " + inQuotes(value));
  settings.resultsFormat = format == "json" ? ResultsFormat::kJson : ResultsFormat::kText;
}

// Every CUDALucas.ini says 0, which must not insist on a card where there is none.
void setDevice(Settings& settings, Text value) {
  if (const std::string device = parseDevice(word(value)); device != "0") settings.engine.device = device;
}

constexpr Text kAlwaysMeasured = "round-off is measured on every iteration";
constexpr Text kNeverSpins = "the program sleeps while the card works";

constexpr auto kKeys = std::to_array<IniKey>({
    {"WorkFile", [](Settings& s, Text v) { s.workFile = path(v); }},
    {"ResultsFile", [](Settings& s, Text v) { s.resultsFile = path(v); }},
    {"ResultsFormat", setResultsFormat},
    {"User", [](Settings& s, Text v) { s.credit.user = parseCreditName(word(v)); }},
    {"Computer", [](Settings& s, Text v) { s.credit.computer = parseCreditName(word(v)); }},
    {"LogFile", [](Settings& s, Text v) { s.logFile = path(v); }},
    {"SaveAllCheckpoints",
     [](Settings& s, Text v) { s.loopSettings.keepAllCheckpoints = parseSwitch(word(v)); }},
    {"SaveFolder", [](Settings& s, Text v) { s.loopSettings.saveFolder = path(v); }},
    {"DeviceNumber", setDevice},
    {"Devices", [](Settings& s, Text v) { s.devices = parseDevices(word(v)); }},
    {"WaitForWork", [](Settings& s, Text v) { s.waitsForWork = parseSwitch(word(v)); }},
    {"PrintDeviceInfo", [](Settings& s, Text v) { s.showInfo = parseSwitch(word(v)); }},
    {"Workers", [](Settings& s, Text v) { s.workers = parseWorkers(word(v)); }},
    {"Engine", [](Settings& s, Text v) { s.engine.name = parseEngine(word(v), s.families); }},
    {"FFTLength", [](Settings& s, Text v) { s.engine.length = parseLength(word(v)); }},
    {"ReportIterations",
     [](Settings& s, Text v) { s.loopSettings.reportIterations = parseInterval(word(v)); }},
    {"CheckpointIterations",
     [](Settings& s, Text v) { s.loopSettings.checkpointIterations = parseInterval(word(v)); }},
    {"CheckpointMinutes", [](Settings& s, Text v) { s.loopSettings.checkpointTime = minutes(v); }},
    {"JacobiMinutes", [](Settings& s, Text v) { s.loopSettings.jacobiTime = minutes(v); }},
    {"ProofPower", [](Settings& s, Text v) { s.proofPower = parseProofPower(word(v)); }},
    {"TermsFolder", [](Settings& s, Text v) { s.termsFolder = path(v); }},
    {"Checksums", [](Settings& s, Text v) { s.loopSettings.checksums = parseSwitch(word(v)); }},
    {"ErrorLimit", [](Settings& s, Text v) { s.loopSettings.roundOffLimit = parseErrorLimit(word(v)); }},
    {"ErrorReset", [](Settings& s, Text v) { s.errorReset = parseNumber(word(v), 0, 100); }},
    {"Polite", [](Settings& s, Text v) { s.loopSettings.polite = parseSwitch(word(v)); }},
    {"PoliteValue", [](Settings& s, Text v) { s.loopSettings.politeIterations = parseInterval(word(v)); }},
    {"Interactive", [](Settings& s, Text v) { s.interactive = parseSwitch(word(v)); }},
    {"OutputHInterval", setHeaderInterval},
    {"OutputHeader", [](Settings& s, Text v) { s.output.header = outputFormat(v); }},
    {"OutputString", [](Settings& s, Text v) { s.output.line = outputFormat(v); }},
    {"ErrorIterations", nullptr, kAlwaysMeasured},
    {"RoundoffTest", nullptr, kAlwaysMeasured},
    {"BigCarry", nullptr, "carries are always wide enough"},
    {"Threads", nullptr, "each engine sets its own block sizes"},
    {"Sleep", nullptr, kNeverSpins},
    {"SleepValue", nullptr, kNeverSpins},
});

}  // namespace

std::span<const IniKey> iniKeys() { return kKeys; }

}  // namespace culehmer
