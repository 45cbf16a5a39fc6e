// The names of the files that are saved for one exponent (docs/using/files.md).
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/clock_time.h"
#include "common/error_counts.h"
#include "common/io/disk.h"

namespace culehmer {

// Those that are the same for any kind of work.
struct TestFiles {
  using Path = std::filesystem::path;

  // M<p>.<extension>
  [[nodiscard]] Path named(std::string_view extension) const;

  [[nodiscard]] Path finishingNote() const { return named("finishing"); }
  [[nodiscard]] Path runningNote() const { return named("running"); }
  [[nodiscard]] Path progressFolder() const { return folder / ("progress-" + std::to_string(exponent)); }

  // The folders for a proof's terms: the usual one, and the one for what that refuses.
  [[nodiscard]] Path proofTerms() const { return named("residues"); }
  [[nodiscard]] Path spareProofTerms() const { return named("residues-spare"); }

  // The proof until its result is recorded, in either of those two folders.
  [[nodiscard]] Path verifiedProof() const { return proofTerms() / "verified"; }
  [[nodiscard]] Path spareVerifiedProof() const { return spareProofTerms() / "verified"; }

  // The proof after that. From 2 on, `number` tells it from another proof.
  [[nodiscard]] Path publishedProof(unsigned power, unsigned number = 1) const;

  Path folder;
  std::uint64_t exponent = 0;
};

struct SavedProgress {
  std::uint64_t iteration = 0;
  Seconds elapsed{};
  ErrorCounts errors{};
  unsigned stage = 0;                 // of work that has several
  std::uint64_t iterations = 0;       // of that stage, where its line cannot tell
  std::uint64_t iterationsAfter = 0;  // of the stages that are still to come
};

// Nothing, or InputError, if that cannot be a checkpoint for the exponent.
using Peek = std::optional<SavedProgress> (*)(const FileEnds& file, std::uint64_t exponent);

// Those of one test, as its kind of work names them.
struct TestSaves {
  using Path = TestFiles::Path;

  // The lengths that have proved too short, by engine.
  [[nodiscard]] Path floorFile() const { return files.named(extension) += "-lengths"; }

  // Says that the saves beside it belong to a test that is over.
  [[nodiscard]] Path finishedMark() const { return files.named(extension) += "-finished"; }

  // Says that another program's test has been taken over. It outlasts the test, as that program's saves do.
  [[nodiscard]] Path takenOverMark() const { return files.named(extension) += "-taken-over"; }

  TestFiles files;
  std::string_view kind;  // as results name it
  std::string_view extension;
  Peek peek = nullptr;
  std::vector<Path> checkpoints;  // the newest, the one before, and perhaps one that passed a slower check
  Path archiveName;               // how the names of the copies that `-s` keeps begin
  std::vector<Path> otherFiles{};
  std::vector<Path> (*folders)(const TestFiles&) = [](const TestFiles&) {
    return std::vector<Path>();
  };  // on any disk
};

// With the checkpoints M<p>.<extension> and M<p>.<extension>-old.
TestSaves usualSaves(const TestFiles& files, std::string_view kind, std::string_view extension, Peek peek);

// How far the newest checkpoint that makes sense has got; nothing if there is no checkpoint. The residue is
// neither read nor checked, so this is quick at any size, and it changes nothing. Throws UnreadableFile if
// one that may be in use cannot be read, and InputError if all are damaged.
std::optional<SavedProgress> peekCheckpoint(const TestSaves& saves);

}  // namespace culehmer
