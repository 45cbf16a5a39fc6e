#include "run/outbox/finishing_note.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "common/hashes.h"
#include "common/io/disk.h"
#include "common/io/sealed_record.h"
#include "common/io/text_file.h"
#include "kinds/kind.h"
#include "platform/path_text.h"
#include "saves/test_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kFormat = "cuLehmer-finishing-3";

void forEachMember(auto& note, const auto& visit) {
  visit("exponent", note.assignment.exponent);
  visit("worktype", note.assignment.worktype);
  visit("aid", note.assignment.id);
  visit("known-factors", note.assignment.factors);
  visit("parameters", note.assignment.parameters);
  visit("prime", note.isPrime);
  visit("prelude", note.isPrelude);
  visit("proof-power", note.proofPower);
  visit("results-size", note.resultsSize);
  visit("twin", note.mayHaveTwin);
  visit("work-lines", note.workLines);
  visit("other-keys", note.otherKeys);
}

// The body has the result and the two files' names, which need not be UTF-8.
std::string encode(const FinishingNote& note) {
  Json head;
  forEachMember(note, [&](const char* name, const auto& value) { head[name] = value; });
  std::ostringstream body;
  body << std::quoted(note.resultLine) << '\n' << note.resultsFile << '\n' << note.workFile << '\n';
  return sealRecord(kFormat, head, body.str());
}

fs::path nextPath(std::istream& text) {
  std::string name;
  text >> std::quoted(name);
  return platform::pathFromText(name);
}

FinishingNote decodeRecord(std::string_view bytes) {
  const Record record = openRecord(bytes, kFormat);
  FinishingNote note;
  forEachMember(note, [&]<class Value>(const char* name, Value& value) { value = record.get<Value>(name); });
  std::istringstream body{std::string(record.body)};
  body >> std::quoted(note.resultLine);
  note.resultsFile = nextPath(body);
  note.workFile = nextPath(body);
  return note;
}

// Formats 1 and 2, of version 0.1.0. The first is always of the first kind of work, and the second has one
// more line.
FinishingNote decodeText(const std::string& bytes) {
  const std::string contents = bytes.substr(0, bytes.rfind('\n', bytes.size() - 2) + 1);
  if (bytes != fmt::format("{}{}\n", contents, checkpointChecksum(contents)))
    throw InputError("fails its checksum");
  std::istringstream text(contents);
  FinishingNote note{.assignment = {.worktype = std::string(builtInKinds().front()->traits().worktype)},
                     .resultLine = {}};
  Assignment& assignment = note.assignment;
  std::string format;
  text >> format >> assignment.exponent >> std::quoted(assignment.id) >> note.isPrime;
  note.resultsFile = nextPath(text);
  text >> note.resultsSize;
  note.workFile = nextPath(text);
  std::uint64_t parameter = 0;
  text >> note.workLines >> std::quoted(note.resultLine);
  if (format == "cuLehmer-finishing-2") text >> assignment.worktype >> note.proofPower >> parameter;
  const std::string name(kindNamed(builtInKinds(), assignment.worktype).traits().oldNoteParameter);
  if (parameter != 0) assignment.parameters[name] = parameter;
  for (std::string factor; text >> factor;) assignment.factors.push_back(factor);
  return note;
}

std::optional<FinishingNote> decode(const std::string& bytes, std::uint64_t exponent) try {
  const FinishingNote note = isRecord(bytes) ? decodeRecord(bytes) : decodeText(bytes);
  return note.assignment.exponent == exponent ? std::optional(note) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

void FinishingNote::aimAt(const fs::path& file) {
  std::error_code noSize;
  const std::uintmax_t size = fs::file_size(file, noSize);
  resultsFile = file;
  resultsSize = noSize ? 0 : size;
}

void writeFinishingNote(const fs::path& folder, const FinishingNote& note) {
  replaceFile(TestFiles{folder, note.assignment.exponent}.finishingNote(), encode(note));
}

std::optional<FinishingNote> readNote(const fs::path& folder, std::uint64_t exponent, const Warn& warn) {
  const fs::path file = TestFiles{folder, exponent}.finishingNote();
  const std::optional<std::string> bytes = readFile(file, kLargestTextFile);
  if (!bytes) return std::nullopt;
  std::optional<FinishingNote> note = decode(*bytes, exponent);
  if (!note && warn) warn(fmt::format("{} is damaged; {}", file.filename().string(), setAside(file)));
  return note;
}

}  // namespace culehmer
