// The results and the proofs of the current folder, and which of them are still to be handed in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "common/warn.h"
#include "run/outbox/finishing_note.h"
#include "work/recorded_results.h"

namespace culehmer {

struct UnsentResult {
  std::filesystem::path file;
  RecordedResult result;
  bool isRecorded = true;  // if not, `file` is its finishing note
};

struct UnsentProof {
  std::filesystem::path file;
  std::uint64_t bytes = 0;
};

// A result counts as sent once a file of sent results has its line, and a proof once it is gone.
struct Outbox {
  [[nodiscard]] bool hasAnswerTo(const Assignment& line) const;

  std::vector<UnsentResult> results;
  std::vector<UnsentProof> proofs;
  std::vector<RecordedResult> sent;
  std::vector<FinishingNote> notes;
};

// Changes nothing. A file that cannot be read gets a warning.
Outbox readOutbox(const std::filesystem::path& resultsFile, const Warn& warn);

}  // namespace culehmer
