#include "files/finishing.h"

#include <fmt/core.h>

#include <fstream>
#include <iomanip>
#include <optional>
#include <sstream>

#include "files/cert_start.h"
#include "files/checkpoint_store.h"
#include "files/disk.h"
#include "files/proof_store.h"
#include "files/prp_store.h"
#include "files/work_file.h"
#include "platform/durable_file.h"
#include "platform/path_text.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kExtension = ".finishing";
constexpr std::string_view kLlFormat = "cuLehmer-finishing-1";
constexpr std::string_view kPrpFormat = "cuLehmer-finishing-2";  // has one more line

fs::path noteFile(const fs::path& folder, const FinishingNote& note) {
  return folder / fmt::format("M{}{}", note.assignment.exponent, kExtension);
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

void removeSaves(const fs::path& folder, const Assignment& assignment) {
  if (assignment.type == WorkType::kLl) {
    CheckpointStore(folder, assignment.exponent, nullptr).removeAll();
    return;
  }
  PrpStore(folder, assignment.exponent, assignment.type, nullptr).removeAll();
  if (assignment.type == WorkType::kCert) {
    fs::remove(certStartFile(folder, assignment.exponent));
  } else {
    ProofStore(folder, assignment.exponent, nullptr).removeAll();
  }
}

}  // namespace

void writeFinishingNote(const fs::path& folder, const FinishingNote& note) {
  replaceFile(noteFile(folder, note), encode(note));
}

void finish(const fs::path& folder, const FinishingNote& note) {
  appendResultOnce(note);
  // AutoPrimeNet uploads a proof when it appears, and the server must have had the result by then.
  if (note.proofPower != 0)
    ProofStore(folder, note.assignment.exponent, nullptr).publishProof(note.proofPower);
  if (note.workLines != 0) WorkFile(note.workFile).remove(note.assignment, note.workLines);
  if (!note.isPrime) removeSaves(folder, note.assignment);
  fs::remove(noteFile(folder, note));
  platform::flushFolderOf(noteFile(folder, note));
}

std::vector<FinishingNote> leftoverNotes(const fs::path& folder, const Warn& warn) {
  std::vector<FinishingNote> notes;
  for (const fs::path& file : fs::directory_iterator(folder.empty() ? "." : folder)) {
    if (file.extension() != kExtension || !file.filename().string().starts_with('M')) continue;
    const auto note = decode(readFile(file, kLargestTextFile).value_or(""));
    if (note && noteFile(folder, *note).filename() == file.filename()) {
      notes.push_back(*note);
    } else {
      warn(fmt::format("{} is damaged; {}", file.filename().string(), setAside(file)));
    }
  }
  return notes;
}

}  // namespace culehmer
