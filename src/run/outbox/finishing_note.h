// M<p>.finishing: a result, and what is to be done with it, from the end of its test until all that is done.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/warn.h"
#include "work/work_line.h"

namespace culehmer {

struct FinishingNote {
  Assignment assignment;
  bool isPrime = false;  // a prime's checkpoints are kept, for others to verify it from
  std::string resultLine;
  std::filesystem::path resultsFile{};
  std::uint64_t resultsSize = 0;  // before this result
  bool mayHaveTwin = false;       // a line just like it may be an earlier test's, unless it comes after that
  std::filesystem::path workFile{};      // empty for an exponent from the command line
  std::uint64_t workLines = 0;           // how many ask for this assignment; the others are still to be run
  unsigned proofPower = 0;               // of the proof that waits to be published, if any
  bool isPrelude = false;                // the line is rewritten, not removed
  std::vector<std::string> otherKeys{};  // of the lines that asked for the same test when this one began

  // The result is to go at the end of `file`.
  void aimAt(const std::filesystem::path& file);

  bool operator==(const FinishingNote&) const = default;
};

// All of these throw std::system_error where the disk refuses. `folder` holds the note and the checkpoints,
// and only the worker with the exponent's claim may touch a note.

void writeFinishingNote(const std::filesystem::path& folder, const FinishingNote& note);

// Nothing for a note that is missing or damaged. Given a `warn`, it names a damaged one and sets it aside;
// without, it changes nothing and needs no claim. Throws UnreadableFile.
std::optional<FinishingNote> readNote(const std::filesystem::path& folder, std::uint64_t exponent,
                                      const Warn& warn = nullptr);

}  // namespace culehmer
