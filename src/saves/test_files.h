// The name of every file that is saved for one exponent (docs/using/files.md).
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "common/work_type.h"

namespace culehmer {

struct TestFiles {
  using Path = std::filesystem::path;

  [[nodiscard]] Path checkpoint(WorkType type) const;
  [[nodiscard]] Path previousCheckpoint(WorkType type) const;
  [[nodiscard]] Path jacobiCheckpoint() const;

  // Those above that such a test has, the newest first.
  [[nodiscard]] std::vector<Path> checkpoints(WorkType type) const;

  // The copy that `-s` keeps in the folder `archive`.
  [[nodiscard]] Path archivedCheckpoint(WorkType type, const Path& archive, std::uint64_t iteration,
                                        std::uint64_t res64) const;

  // The lengths that have proved too short, by engine.
  [[nodiscard]] Path floorFile(WorkType type) const;

  // Says that the saves beside it belong to a test that is over.
  [[nodiscard]] Path finishedMark(WorkType type) const;

  // Says that another program's test has been taken over. It outlasts the test, as that program's saves do.
  [[nodiscard]] Path takenOverMark(WorkType type) const;

  // The folders for the proof's terms: the usual one, and the one for terms that it refused.
  [[nodiscard]] Path proofTerms() const;
  [[nodiscard]] Path spareProofTerms() const;

  // Lists the other folders in which the user has had terms kept.
  [[nodiscard]] Path proofTermsList() const;

  // The proof until its result is recorded, in either of those two folders.
  [[nodiscard]] Path verifiedProof() const;
  [[nodiscard]] Path spareVerifiedProof() const;

  // The proof after that. From 2 on, `number` tells it from another proof.
  [[nodiscard]] Path publishedProof(unsigned power, unsigned number = 1) const;

  [[nodiscard]] Path certStart() const;
  [[nodiscard]] Path finishingNote() const;
  [[nodiscard]] Path runningNote() const;
  [[nodiscard]] Path progressFolder() const;

  Path folder;
  std::uint64_t exponent = 0;
};

}  // namespace culehmer
