#include "run/outbox/finishing.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <system_error>

#include "common/io/disk.h"
#include "platform/durable_file.h"
#include "run/outbox/held_proofs.h"
#include "run/outbox/primes.h"
#include "run/queue/jobs.h"
#include "saves/finished_saves.h"
#include "saves/progress_file.h"
#include "saves/proof_publishing.h"
#include "work/recorded_results.h"
#include "work/results.h"
#include "work/work_file.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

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

// Brings the note up to date with the work file, where AutoPrimeNet may have given the line a key meanwhile,
// or the user have corrected it.
void settle(const fs::path& folder, FinishingNote& note, const std::vector<std::string>& otherKeys) {
  if (hasResult(note)) return;
  const std::vector<Assignment> lines = WorkFile(note.workFile).linesFor(withoutKey(note.assignment));
  const auto mayBeOurs = [&](const Assignment& line) {
    return std::ranges::none_of(otherKeys, [&](const std::string& key) { return isSameKey(key, line.id); });
  };
  const auto first = std::ranges::find_if(lines, mayBeOurs);
  if (first == lines.end()) return;

  const FinishingNote before = note;
  const auto isOurs = [&](const Assignment& line) { return asksFor(line, note.assignment); };
  if (note.assignment.id.empty() ? !first->id.empty() : std::ranges::none_of(lines, isOurs)) {
    note.assignment.id = first->id;
    note.resultLine = withKey(note.resultLine, note.assignment.id);
    note.workLines = 0;
  }
  note.workLines = std::max<std::uint64_t>(note.workLines, std::ranges::count_if(lines, isOurs));
  if (note != before) writeFinishingNote(folder, note);
}

void removeNote(const TestFiles& files) {
  removeWithDraft(files.finishingNote());
  platform::flushFolderOf(files.finishingNote());
}

// The proof may have lain on the disk for days. False if it is damaged, but its result is already recorded.
bool checkProof(const TestFiles& files, const FinishingNote& note, const std::string& md5, const Warn& warn) {
  const bool isRecorded = hasResult(note);
  if (md5.empty() || (isRecorded && !fs::exists(waitingProofOf(files)))) return true;
  if (isProofIntact(files, note.proofPower, md5)) return true;
  const std::string trouble = fmt::format("the proof for M{} is not as it was written", files.exponent);
  if (!isRecorded) {
    removeNote(files);
    throw ProofLost(trouble);
  }
  warn(fmt::format("{}, and is not handed on; to build it again, run culehmer {} --prp", trouble,
                   files.exponent));
  return false;
}

// Saves that cannot be deleted are marked like a prime's, so that no later test goes on from them.
void tidySaves(const TestFiles& files, const FinishingNote& note, const Warn& warn) {
  const WorkType type = note.assignment.type;
  try {
    removeProgressFiles(files.folder, files.exponent);
    if (!note.isPrime) {
      removeSaves(savesOf(files, type));
      return;
    }
  } catch (const std::system_error& error) {
    warn(fmt::format("{}; what is left of M{} may be deleted", error.what(), files.exponent));
  }
  if (type != WorkType::kCert) markFinished(savesOf(files, type));
}

}  // namespace

std::optional<Recorded> finish(const fs::path& folder, FinishingNote note, const LockWait& wait,
                               const std::vector<std::string>& otherKeys) {
  const TestFiles files{folder, note.assignment.exponent};
  const std::string md5 = parseResult(note.resultLine).value_or(RecordedResult()).proofMd5;
  const bool proofIsSound = checkProof(files, note, md5, wait.warn);

  // Its folder, since the file itself may be away while another program holds the lock.
  const bool hasWorkFile = !note.workFile.empty() && fs::exists(fs::absolute(note.workFile).parent_path());
  if (hasWorkFile && !underLock(note.workFile, wait, [&] { settle(folder, note, otherKeys); }))
    return std::nullopt;
  if (note.isPrime) writePrimeFile(folder, note, wait.warn);
  if (!underLock(note.resultsFile, wait, [&] { appendResultOnce(note); })) return std::nullopt;

  // AutoPrimeNet uploads a proof when it appears, and the server must have had the result by then.
  Recorded recorded;
  if (note.proofPower != 0 && proofIsSound)
    recorded.proof = publishOrHold(files, note.proofPower, md5, wait.warn);
  const auto removeLine = [&] { WorkFile(note.workFile).remove(note.assignment, note.workLines); };
  if (hasWorkFile && note.workLines != 0 && !underLock(note.workFile, wait, removeLine)) return std::nullopt;
  if (proofIsSound) tidySaves(files, note, wait.warn);
  removeNote(files);
  return recorded;
}

bool hasResult(const FinishingNote& note) {
  return bytesFrom(note.resultsFile, note.resultsSize).find(note.resultLine) != std::string::npos;
}

}  // namespace culehmer
