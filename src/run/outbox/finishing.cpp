#include "run/outbox/finishing.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "common/io/disk.h"
#include "math/numbers.h"
#include "platform/durable_file.h"
#include "run/outbox/proofs.h"
#include "run/status/autoprimenet_files.h"
#include "saves/finished_saves.h"
#include "work/folder_files.h"
#include "work/results.h"
#include "work/work_file.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

std::string bytesFrom(const fs::path& file, std::uint64_t offset) {
  if (!fs::is_regular_file(file)) return {};
  const std::string all = readFile(file, UINT64_MAX).value_or("");
  return all.substr(offset <= all.size() ? offset : 0);
}

bool isInResultsFile(const FinishingNote& note) {
  return bytesFrom(note.resultsFile, note.resultsSize).find(note.resultLine) != std::string::npos;
}

void appendResultOnce(const FinishingNote& note, const LockWait& wait) {
  const Hold lock = lockFile(note.resultsFile, wait);
  const std::string line = note.resultLine + '\n';
  const std::string since = bytesFrom(note.resultsFile, note.resultsSize);
  if (since.find(line) != std::string::npos) return;

  // An unfinished last line is either the start of this one, cut off, or someone else's.
  const std::string recent = bytesFrom(note.resultsFile, note.resultsSize == 0 ? 0 : note.resultsSize - 1);
  const std::string unfinished = recent.substr(recent.rfind('\n') + 1);
  const bool isOurs = unfinished.size() <= since.size() && line.starts_with(unfinished);
  platform::appendDurably(note.resultsFile, isOurs ? line.substr(unfinished.size()) : '\n' + line);
}

// The lines that the result could be for. One that has had its prelude is not for that again.
std::vector<AssignedLine> linesFor(const FinishingNote& note, const WorkFile& file) {
  std::vector<AssignedLine> lines = file.linesLike(note.assignment);
  std::erase_if(lines,
                [&](const AssignedLine& each) { return note.isPrelude && !each.assignment.hasPrelude; });
  return lines;
}

// Brings the note up to date with the work file, where AutoPrimeNet may have given the line a key meanwhile,
// or the user have corrected it.
void settle(const fs::path& folder, FinishingNote& note, const WorkFile& file) {
  const std::vector<AssignedLine> lines = linesFor(note, file);
  const auto first = std::ranges::find_if(lines, [&](const AssignedLine& each) {
    return std::ranges::none_of(note.otherKeys,
                                [&](const std::string& key) { return isSameKey(key, each.assignment.id); });
  });
  if (first == lines.end()) return;

  const FinishingNote before = note;
  const auto isOurs = [&](const AssignedLine& each) { return asksFor(each.assignment, note.assignment); };
  if (note.assignment.id.empty() ? !first->assignment.id.empty() : std::ranges::none_of(lines, isOurs)) {
    note.assignment.id = first->assignment.id;
    note.resultLine = withKey(note.resultLine, note.assignment.id);
    note.workLines = 0;
  }
  note.workLines = std::max<std::uint64_t>(note.workLines, std::ranges::count_if(lines, isOurs));
  if (note != before) writeFinishingNote(folder, note);
}

// The first line with the very same key, or else the first. If there are fewer than there were, it is done.
void useUpLine(const FinishingNote& note, const Kind& kind, const WorkFile& file) {
  std::vector<AssignedLine> lines = linesFor(note, file);
  std::erase_if(lines, [&](const AssignedLine& each) { return !asksFor(each.assignment, note.assignment); });
  if (lines.size() < note.workLines) return;
  const auto exact = std::ranges::find_if(
      lines, [&](const AssignedLine& each) { return isSameKey(each.assignment.id, note.assignment.id); });
  const TextLine& line = (exact != lines.end() ? *exact : lines.front()).line;
  if (note.isPrelude) {
    file.rewrite(line, kind.withoutPrelude(line.text));
  } else {
    file.remove({&line, 1});
  }
}

void removeNote(const TestFiles& files) {
  removeWithDraft(files.finishingNote());
  platform::flushFolderOf(files.finishingNote());
}

// The proof may have lain on the disk for days. False if it is damaged, but its result is already recorded.
bool checkProof(const TestFiles& files, const FinishingNote& note, const Kind& kind, const std::string& md5,
                bool isRecorded, const Warn& warn) {
  if (md5.empty() || (isRecorded && !fs::exists(waitingProofOf(files)))) return true;
  if (isProofIntact(files, note.proofPower, md5)) return true;
  const std::string trouble = fmt::format("the proof for M{} is not as it was written", files.exponent);
  if (!isRecorded) {
    removeNote(files);
    throw ProofLost(trouble);
  }
  warn(fmt::format("{}, and is not handed on; to build it again, run culehmer {} {}", trouble, files.exponent,
                   kind.traits().flag.name));
  return false;
}

std::string verdictOf(const Assignment& assignment, const Kind& kind) {
  return numberName(assignment.exponent, assignment.factors) +
         (kind.traits().finds == Finds::kPrimes ? " IS PRIME" : " IS A PROBABLE PRIME");
}

fs::path primeFile(const fs::path& folder, std::uint64_t exponent) {
  return folder / fmt::format("PRIME-{}.txt", exponent);
}

// A prime must be impossible to miss, but a failure here is only a warning.
void writePrimeFile(const fs::path& folder, const FinishingNote& note, const Kind& kind, const Warn& warn) {
  const fs::path file = primeFile(folder, note.assignment.exponent);
  const std::string entry = fmt::format("{}\n{}\n", verdictOf(note.assignment, kind), note.resultLine);
  try {
    const std::string earlier = readFile(file, kLargestTextFile).value_or("");
    if (!earlier.ends_with(entry)) replaceFile(file, earlier + entry);
  } catch (const std::runtime_error& error) {
    warn(error.what());
  }
}

// In any work file. One that cannot be read may well have some.
bool hasWorkLeft(const fs::path& queue, const Kinds& kinds, std::uint64_t exponent,
                 ResultsIndex& results) try {
  results.update();
  for (const fs::path& file : allWorkFiles(queue)) {
    for (const AssignedLine& each : WorkFile(file, grammarOf(kinds)).linesOf(exponent)) {
      if (!results.answers(each.assignment)) return true;
    }
  }
  return false;
} catch (const InputError&) {
  return true;
}

// Saves that cannot be deleted are marked like a prime's, so that no later test goes on from them.
void tidySaves(const TestFiles& files, const FinishingNote& note, const Kinds& kinds, bool isLastLine,
               const Warn& warn) {
  const Kind& kind = kindNamed(kinds, note.assignment.worktype);
  try {
    removeProgressFiles(files);
    for (const Kind* each : kinds) {
      if (each->traits().keepsSavesForOtherLines && (each == &kind || !note.workFile.empty()) && isLastLine)
        removeSaves(each->saves(files));
    }
    if (!note.isPrime) {
      if (!kind.traits().keepsSavesForOtherLines) removeSaves(kind.saves(files));
      return;
    }
  } catch (const std::system_error& error) {
    warn(fmt::format("{}; what is left of M{} may be deleted", error.what(), files.exponent));
  }
  if (kind.traits().finds != Finds::kNoPrimes) markFinished(kind.saves(files));
}

}  // namespace

fs::path finish(const fs::path& folder, FinishingNote note, const Kinds& kinds, ResultsIndex& results,
                const LockWait& wait, const fs::path& queue) {
  const Kind& kind = kindNamed(kinds, note.assignment.worktype);
  const TestFiles files{folder, note.assignment.exponent};
  const std::string md5 = parseResult(note.resultLine, {}).value_or(RecordedResult()).proofMd5;
  const bool isRecorded = hasResult(note, results);
  const bool proofIsSound = checkProof(files, note, kind, md5, isRecorded, wait.warn);

  // Its folder, since the file itself may be away while another program holds the lock.
  const bool hasWorkFile = !note.workFile.empty() && fs::exists(fs::absolute(note.workFile).parent_path());
  // AutoPrimeNet tells by the line whether a result ends its assignment, so it must never see the one without
  // the change to the other.
  std::optional<Hold> workLock;
  const auto workFile = [&] {
    if (!workLock) workLock = lockFile(note.workFile, wait);
    return WorkFile(note.workFile, grammarOf(kinds));
  };
  if (hasWorkFile && !isRecorded) settle(folder, note, workFile());
  if (note.isPrime) writePrimeFile(folder, note, kind, wait.warn);
  if (!isRecorded || isInResultsFile(note)) appendResultOnce(note, wait);

  // AutoPrimeNet uploads a proof when it appears, and the server must have had the result by then.
  fs::path proof;
  if (note.proofPower != 0 && proofIsSound) proof = publishOrHold(files, note.proofPower, md5, wait.warn);
  if (hasWorkFile && note.workLines != 0) useUpLine(note, kind, workFile());
  workLock.reset();
  if (proofIsSound && !note.isPrelude) {
    const bool isLastLine = !hasWorkLeft(hasWorkFile ? note.workFile : queue, kinds, files.exponent, results);
    tidySaves(files, note, kinds, isLastLine, wait.warn);
  }
  removeNote(files);
  return proof;
}

bool hasResult(const FinishingNote& note, ResultsIndex& results) {
  if (isInResultsFile(note)) return true;
  if (note.mayHaveTwin) return false;
  results.update();
  if (results.of(note.assignment.exponent).hasLine(note.resultLine)) return true;
  const auto sent = results.unreadable().find(sentFileOf(note.resultsFile));
  if (sent != results.unreadable().end()) throw UnreadableFile(sent->second);
  return false;
}

void announceIfPrime(const FinishingNote& note, const Kinds& kinds, const Warn& say) {
  if (!note.isPrime) return;
  const std::string middle =
      fmt::format("***   {}   ***", verdictOf(note.assignment, kindNamed(kinds, note.assignment.worktype)));
  const std::string rule(std::min<std::size_t>(middle.size(), 100), '*');
  for (const std::string& line : {rule, middle, rule}) say(line);
  say(fmt::format("The result is also written to {}. Keep this folder: others can verify it from the saves.",
                  primeFile({}, note.assignment.exponent).string()));
}

}  // namespace culehmer
