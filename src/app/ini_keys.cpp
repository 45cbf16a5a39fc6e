#include "app/ini_keys.h"

#include <array>
#include <chrono>

#include "app/values.h"
#include "common/errors.h"
#include "common/words.h"
#include "files/numbers.h"
#include "files/text_file.h"

namespace culehmer {
namespace {

using Text = std::string_view;

// A comment may follow a number or a word. In a file's name or an output format, # is just a character.
Text word(Text value) { return withoutComment(value.substr(0, value.find(';'))); }

Text unquoted(Text value) {
  const bool inQuotationMarks = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
  return inQuotationMarks ? value.substr(1, value.size() - 2) : value;
}

std::filesystem::path path(Text value) { return parsePath(unquoted(trimmed(value))); }

Seconds minutes(Text value) { return std::chrono::minutes(parseNumber(word(value), 1, 100'000)); }

// CUDALucas writes "0" for no format.
std::string outputFormat(Text value) { return std::string(trimmed(value) == "0" ? "" : value); }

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
  if (const int device = parseDevice(word(value)); device != 0) settings.engine.device = device;
}

constexpr Text kAlwaysMeasured = "round-off is measured on every iteration";
constexpr Text kNeverSpins = "the program sleeps while the card works";

constexpr auto kKeys = std::to_array<IniKey>({
    {"WorkFile", [](Settings& s, Text v) { s.workFile = path(v); }},
    {"ResultsFile", [](Settings& s, Text v) { s.resultsFile = path(v); }},
    {"ResultsFormat", setResultsFormat},
    {"LogFile", [](Settings& s, Text v) { s.logFile = path(v); }},
    {"SaveAllCheckpoints", [](Settings& s, Text v) { s.pace.keepAllCheckpoints = parseSwitch(word(v)); }},
    {"SaveFolder", [](Settings& s, Text v) { s.pace.saveFolder = path(v); }},
    {"DeviceNumber", setDevice},
    {"Engine", [](Settings& s, Text v) { s.engine.kind = parseEngine(word(v)); }},
    {"FFTLength", [](Settings& s, Text v) { s.engine.length = parseLength(word(v)); }},
    {"ReportIterations", [](Settings& s, Text v) { s.pace.reportIterations = parseInterval(word(v)); }},
    {"CheckpointIterations",
     [](Settings& s, Text v) { s.pace.checkpointIterations = parseInterval(word(v)); }},
    {"CheckpointMinutes", [](Settings& s, Text v) { s.pace.checkpointTime = minutes(v); }},
    {"JacobiMinutes", [](Settings& s, Text v) { s.pace.jacobiTime = minutes(v); }},
    {"ErrorLimit", [](Settings& s, Text v) { s.pace.roundOffLimit = parseErrorLimit(word(v)); }},
    {"ErrorReset", [](Settings& s, Text v) { s.errorReset = parseNumber(word(v), 0, 100); }},
    {"Polite", [](Settings& s, Text v) { s.pace.polite = parseSwitch(word(v)); }},
    {"PoliteValue", [](Settings& s, Text v) { s.pace.politeIterations = parseInterval(word(v)); }},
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
