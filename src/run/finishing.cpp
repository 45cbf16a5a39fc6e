#include "run/finishing.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <optional>
#include <sstream>

#include "common/io/crc.h"
#include "common/io/disk.h"
#include "common/words.h"
#include "platform/durable_file.h"
#include "platform/path_text.h"
#include "saves/finished_saves.h"
#include "saves/progress_file.h"
#include "saves/proof_publishing.h"
#include "work/results.h"
#include "work/work_file.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kExtension = ".finishing";
constexpr std::string_view kLlFormat = "cuLehmer-finishing-1";
constexpr std::string_view kPrpFormat = "cuLehmer-finishing-2";  // has one more line

fs::path noteFile(const fs::path& folder, std::uint64_t exponent) {
  return folder / fmt::format("M{}{}", exponent, kExtension);
}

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

std::optional<FinishingNote> decode(const std::string& bytes) {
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
  if (encode(note) != bytes) return std::nullopt;
  return note;
}

std::string bytesFrom(const fs::path& file, std::uint64_t offset) {
  if (!fs::is_regular_file(file)) return {};
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(offset <= fs::file_size(file) ? offset : 0));
  std::ostringstream rest;
  rest << stream.rdbuf();
  return rest.str();
}

void appendResultOnce(const FinishingNote& note) {
  const std::string line = note.resultLine + '\n';
  const std::string since = bytesFrom(note.resultsFile, note.resultsSize);
  if (since.find(line) != std::string::npos) return;

  // An unfinished last line is either the start of this one, cut off, or someone else's.
  const std::string recent = bytesFrom(note.resultsFile, note.resultsSize == 0 ? 0 : note.resultsSize - 1);
  const std::string unfinished = recent.substr(recent.rfind('\n') + 1);
  const bool isOurs = unfinished.size() <= since.size() && line.starts_with(unfinished);
  platform::appendDurably(note.resultsFile, isOurs ? line.substr(unfinished.size()) : '\n' + line);
}

// Brings the note up to date with the work file, where AutoPrimeNet may have given the line a key meanwhile.
void settle(const fs::path& folder, FinishingNote& note) {
  if (bytesFrom(note.resultsFile, note.resultsSize).find(note.resultLine) != std::string::npos) return;
  const FinishingNote before = note;
  const std::vector<Assignment> lines = WorkFile(note.workFile).linesFor(note.assignment);
  if (note.assignment.id.empty() && !lines.empty() && !lines.front().id.empty()) {
    note.assignment.id = lines.front().id;
    note.resultLine = withKey(note.resultLine, note.assignment.id);
    note.workLines = 0;
  }
  const auto isOurs = [&](const Assignment& line) { return asksFor(line, note.assignment); };
  note.workLines = std::max<std::uint64_t>(note.workLines, std::ranges::count_if(lines, isOurs));
  if (note != before) writeFinishingNote(folder, note);
}

// One lock at a time, so that there can be no deadlock. False if a stop was requested first.
bool underLock(const fs::path& file, const LockWait& wait, const std::function<void()>& act) {
  const std::optional<Hold> lock = lockFile(file, wait);
  if (lock) act();
  return lock.has_value();
}

}  // namespace

void writeFinishingNote(const fs::path& folder, const FinishingNote& note) {
  replaceFile(noteFile(folder, note.assignment.exponent), encode(note));
}

bool finish(const fs::path& folder, FinishingNote note, const LockWait& wait) {
  const std::uint64_t exponent = note.assignment.exponent;
  // Its folder, since the file itself may be away while another program holds the lock.
  const bool hasWorkFile = !note.workFile.empty() && fs::exists(fs::absolute(note.workFile).parent_path());
  if (hasWorkFile && !underLock(note.workFile, wait, [&] { settle(folder, note); })) return false;
  if (!underLock(note.resultsFile, wait, [&] { appendResultOnce(note); })) return false;
  // AutoPrimeNet uploads a proof when it appears, and the server must have had the result by then.
  if (note.proofPower != 0) publishProof({folder, exponent}, note.proofPower);
  const auto removeLine = [&] { WorkFile(note.workFile).remove(note.assignment, note.workLines); };
  if (hasWorkFile && note.workLines != 0 && !underLock(note.workFile, wait, removeLine)) return false;
  if (!note.isPrime) removeSaves({folder, exponent}, note.assignment.type);
  removeProgressFiles(folder, exponent);
  removeWithDraft(noteFile(folder, exponent));
  platform::flushFolderOf(noteFile(folder, exponent));
  return true;
}

std::vector<std::uint64_t> exponentsWithNotes(const fs::path& folder) {
  std::vector<std::uint64_t> exponents;
  for (const fs::path& file : fs::directory_iterator(folder.empty() ? "." : folder)) {
    if (file.extension() != kExtension || !file.filename().string().starts_with('M')) continue;
    if (const auto exponent = wholeNumber(file.stem().string().substr(1))) exponents.push_back(*exponent);
  }
  return exponents;
}

std::optional<FinishingNote> leftoverNote(const fs::path& folder, std::uint64_t exponent, const Warn& warn) {
  const fs::path file = noteFile(folder, exponent);
  const std::optional<std::string> bytes = readFile(file, kLargestTextFile);
  if (!bytes) return std::nullopt;
  if (auto note = decode(*bytes); note && note->assignment.exponent == exponent) return note;
  warn(fmt::format("{} is damaged; {}", file.filename().string(), setAside(file)));
  return std::nullopt;
}

}  // namespace culehmer
