// Where all the work in the current folder stands. Finding out takes no lock and changes no file, so it
// neither waits for a worker nor holds one up.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "run/status/test_status.h"
#include "run/work_settings.h"
#include "saves/save_listing.h"
#include "work/results_index.h"

namespace culehmer {

struct UnsentProof {
  std::filesystem::path file;
  std::uint64_t bytes = 0;
};

struct FolderStatus {
  [[nodiscard]] bool goesByAutoPrimeNet(const RecordedResult& result) const;

  bool isPaused = false;
  std::vector<std::filesystem::path> givenUp;    // the marks of cards
  std::vector<std::filesystem::path> workFiles;  // those that are there
  std::vector<TestStatus> tests;        // by work file and line, and then those that run with no line
  std::vector<RecordedResult> results;  // still to be handed in; `file` may be a finishing note
  std::set<std::filesystem::path> readByAutoPrimeNet;  // of the files of those
  std::vector<UnsentProof> proofs;
  std::vector<SaveGroup> unownedSaves;  // left empty unless every line of every work file was read
  std::vector<std::string> warnings;    // about what could not be read
};

// Whether it has got beyond its finishing note.
inline bool isRecorded(const RecordedResult& result) {
  return result.file != TestFiles{{}, result.assignment.exponent}.finishingNote();
}

FolderStatus readFolderStatus(const WorkSettings& settings);

}  // namespace culehmer
