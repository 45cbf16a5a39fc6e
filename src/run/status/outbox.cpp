#include "run/status/outbox.h"

#include <algorithm>
#include <set>
#include <string>

#include "common/errors.h"
#include "run/outbox/held_proofs.h"
#include "saves/test_files.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

std::vector<RecordedResult> readableResults(const fs::path& file, const Warn& warn) {
  try {
    return resultsIn(file);
  } catch (const InputError& error) {
    warn(error.what());
    return {};
  }
}

std::vector<FinishingNote> readableNotes(const Warn& warn) {
  std::vector<FinishingNote> notes;
  for (const std::uint64_t exponent : exponentsWithNotes({})) {
    try {
      if (auto note = peekNote({}, exponent)) notes.push_back(std::move(*note));
    } catch (const InputError& error) {
      warn(error.what());
    }
  }
  return notes;
}

void addProofsIn(const fs::path& folder, std::vector<UnsentProof>& proofs) {
  std::error_code gone;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder, gone), {})) {
    const std::uint64_t bytes = fs::file_size(file, gone);
    if (!gone && file.extension() == ".proof") proofs.push_back({file, bytes});
  }
}

}  // namespace

bool Outbox::hasAnswerTo(const Assignment& line) const {
  const auto answersIt = [&](const RecordedResult& result) { return result.answers(line); };
  return std::ranges::any_of(sent, answersIt) ||
         std::ranges::any_of(results, answersIt, &UnsentResult::result);
}

// The notes are read first, so that a result which is recorded meanwhile is seen in one place or the other.
Outbox readOutbox(const fs::path& resultsFile, const Warn& warn) {
  Outbox outbox;
  outbox.notes = readableNotes(warn);
  const std::vector<fs::path> files = allResultsFiles(resultsFile);
  std::set<fs::path> sentFiles;
  for (const fs::path& file : files) sentFiles.insert(sentFileOf(file));

  std::set<std::string> seen;
  for (const fs::path& file : sentFiles) {
    for (const RecordedResult& result : readableResults(file, warn)) {
      if (seen.insert(result.line).second) outbox.sent.push_back(result);
    }
  }
  const auto add = [&](const UnsentResult& unsent) {
    if (seen.insert(unsent.result.line).second) outbox.results.push_back(unsent);
  };
  for (const fs::path& file : files) {
    for (const RecordedResult& result : readableResults(file, warn)) add({file, result});
  }
  for (const FinishingNote& note : outbox.notes) {
    if (const auto result = parseResult(note.resultLine))
      add({TestFiles{{}, note.assignment.exponent}.finishingNote(), *result, false});
  }
  addProofsIn(TestFiles().publishedProof(1).parent_path(), outbox.proofs);
  addProofsIn(kHeldProofs, outbox.proofs);
  return outbox;
}

}  // namespace culehmer
