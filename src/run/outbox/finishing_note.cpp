#include "run/outbox/finishing_note.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "common/io/crc.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "platform/path_text.h"
#include "saves/save_listing.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kLlFormat = "cuLehmer-finishing-1";
constexpr std::string_view kPrpFormat = "cuLehmer-finishing-2";  // has one more line

void writePrpLine(std::ostream& text, const FinishingNote& note) {
  const Assignment& assignment = note.assignment;
  text << nameOf(assignment.type) << ' ' << note.proofPower << ' ' << assignment.squarings;
  for (const std::string& factor : assignment.factors) text << ' ' << factor;
  text << '\n';
}

void readPrpLine(std::istream& text, FinishingNote& note) {
  std::string type;
  text >> type >> note.proofPower >> note.assignment.squarings;
  note.assignment.type = type == nameOf(WorkType::kCert) ? WorkType::kCert : WorkType::kPrp;
  for (std::string factor; text.peek() == ' ' && text >> factor;) note.assignment.factors.push_back(factor);
}

// Quoted strings and not JSON, because a file's name need not be UTF-8.
std::string encode(const FinishingNote& note) {
  std::ostringstream text;
  const bool isLl = note.assignment.type == WorkType::kLl;
  text << (isLl ? kLlFormat : kPrpFormat) << '\n'
       << note.assignment.exponent << ' ' << std::quoted(note.assignment.id) << ' ' << note.isPrime << '\n'
       << note.resultsFile << ' ' << note.resultsSize << '\n'
       << note.workFile << ' ' << note.workLines << '\n'
       << std::quoted(note.resultLine) << '\n';
  if (!isLl) writePrpLine(text, note);
  return text.str() + fmt::format("{}\n", checkpointChecksum(text.str()));
}

std::optional<FinishingNote> decode(const std::string& bytes, std::uint64_t exponent) {
  std::istringstream text(bytes);
  std::string format;
  std::string resultsFile;
  std::string workFile;
  FinishingNote note;
  text >> format >> note.assignment.exponent >> std::quoted(note.assignment.id) >> note.isPrime >>
      std::quoted(resultsFile) >> note.resultsSize >> std::quoted(workFile) >> note.workLines >>
      std::quoted(note.resultLine);
  note.resultsFile = platform::pathFromText(resultsFile);
  note.workFile = platform::pathFromText(workFile);
  if (format == kPrpFormat) readPrpLine(text, note);
  // Writing it again tests the format's name and the checksum too.
  if (encode(note) != bytes || note.assignment.exponent != exponent) return std::nullopt;
  return note;
}

}  // namespace

void writeFinishingNote(const fs::path& folder, const FinishingNote& note) {
  replaceFile(TestFiles{folder, note.assignment.exponent}.finishingNote(), encode(note));
}

std::vector<std::uint64_t> exponentsWithNotes(const fs::path& folder) {
  return exponentsWith(folder, &TestFiles::finishingNote);
}

std::optional<FinishingNote> peekNote(const fs::path& folder, std::uint64_t exponent) {
  return decode(readFile(TestFiles{folder, exponent}.finishingNote(), kLargestTextFile).value_or(""),
                exponent);
}

std::optional<FinishingNote> leftoverNote(const fs::path& folder, std::uint64_t exponent, const Warn& warn) {
  const fs::path file = TestFiles{folder, exponent}.finishingNote();
  const std::optional<std::string> bytes = readFile(file, kLargestTextFile);
  if (!bytes) return std::nullopt;
  if (auto note = decode(*bytes, exponent)) return note;
  warn(fmt::format("{} is damaged; {}", file.filename().string(), setAside(file)));
  return std::nullopt;
}

}  // namespace culehmer
