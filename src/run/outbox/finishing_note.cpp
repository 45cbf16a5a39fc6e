#include "run/outbox/finishing_note.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "common/io/crc.h"
#include "common/io/disk.h"
#include "common/io/sealed_record.h"
#include "common/io/text_file.h"
#include "platform/path_text.h"
#include "saves/save_listing.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kFormat = "cuLehmer-finishing-3";

// The body has the result and the two files' names, which need not be UTF-8.
std::string encode(const FinishingNote& note) {
  const Assignment& assignment = note.assignment;
  std::ostringstream body;
  body << std::quoted(note.resultLine) << '\n' << note.resultsFile << '\n' << note.workFile << '\n';
  return sealRecord(kFormat,
                    {{"exponent", assignment.exponent},
                     {"worktype", assignment.worktype},
                     {"aid", assignment.id},
                     {"known-factors", assignment.factors},
                     {"parameters", assignment.parameters},
                     {"prime", note.isPrime},
                     {"prelude", note.isPrelude},
                     {"proof-power", note.proofPower},
                     {"results-size", note.resultsSize},
                     {"twin", note.mayHaveTwin},
                     {"work-lines", note.workLines},
                     {"other-keys", note.otherKeys}},
                    body.str());
}

fs::path nextPath(std::istream& text) {
  std::string name;
  text >> std::quoted(name);
  return platform::pathFromText(name);
}

FinishingNote decodeRecord(std::string_view bytes) {
  const Record record = openRecord(bytes, kFormat);
  const auto take = [&]<class Value>(const char* member, Value& value) { value = record.get<Value>(member); };
  FinishingNote note;
  take("exponent", note.assignment.exponent);
  take("worktype", note.assignment.worktype);
  take("aid", note.assignment.id);
  take("known-factors", note.assignment.factors);
  take("parameters", note.assignment.parameters);
  take("prime", note.isPrime);
  take("prelude", note.isPrelude);
  take("proof-power", note.proofPower);
  take("results-size", note.resultsSize);
  take("twin", note.mayHaveTwin);
  take("work-lines", note.workLines);
  take("other-keys", note.otherKeys);
  std::istringstream body{std::string(record.body)};
  body >> std::quoted(note.resultLine);
  note.resultsFile = nextPath(body);
  note.workFile = nextPath(body);
  return note;
}

// Formats 1 and 2, of version 0.1.0. The second has one more line.
FinishingNote decodeText(const std::string& bytes) {
  const std::string contents = bytes.substr(0, bytes.rfind('\n', bytes.size() - 2) + 1);
  if (bytes != fmt::format("{}{}\n", contents, checkpointChecksum(contents)))
    throw InputError("fails its checksum");
  std::istringstream text(contents);
  FinishingNote note{.assignment = {.worktype = "LL"}, .resultLine = {}};
  Assignment& assignment = note.assignment;
  std::string format;
  text >> format >> assignment.exponent >> std::quoted(assignment.id) >> note.isPrime;
  note.resultsFile = nextPath(text);
  text >> note.resultsSize;
  note.workFile = nextPath(text);
  std::uint64_t squarings = 0;
  text >> note.workLines >> std::quoted(note.resultLine);
  if (format == "cuLehmer-finishing-2") text >> assignment.worktype >> note.proofPower >> squarings;
  if (squarings != 0) assignment.parameters["squarings"] = squarings;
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

std::vector<std::uint64_t> exponentsWithNotes(const fs::path& folder) {
  return exponentsWith(folder, &TestFiles::finishingNote);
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
