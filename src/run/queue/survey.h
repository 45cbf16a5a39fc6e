// The lines of a queue in the order in which they will run, and the state of each. The queue claims the first
// that is free, and --status prints them all. Nothing here changes a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "kinds/kind.h"
#include "saves/test_files.h"
#include "work/results_index.h"
#include "work/work_file.h"

namespace culehmer {

struct SurveyedLine {
  const WorkFile* file = nullptr;
  TextLine line;
  WorkLine work;  // never NoWork
};

// It hands out a line at a time, so that the first line of a long file costs little more than that of a short
// one.
class Survey {
 public:
  // `files` are a work file and those that will be added to it. A stop throws Interrupted.
  Survey(
      std::vector<WorkFile> files, const Kinds& kinds,
      std::function<bool()> stopRequested = [] { return false; });

  [[nodiscard]] const WorkFile& firstFile() const { return files_.front(); }

  std::optional<SurveyedLine> next();

 private:
  std::vector<WorkFile> files_;
  Grammar grammar_;
  std::function<bool()> stopRequested_;
  std::set<int, std::greater<>> priorities_ = {0};  // still to come; the files are read through once for each
  std::size_t file_ = 0;
  std::optional<LineReader> reader_;
};

struct Standing {
  enum class State : std::uint8_t {
    kReady,
    kFinished,      // its result is in a note
    kBehindResult,  // its exponent's note is in use for another result
    kAnswered,      // its key has a result, or it needs none
    kRefused,
    kUnreadable,  // refused for trouble with a file, which may pass
  };

  State state = State::kReady;
  std::string cause{};                   // of the last three
  std::optional<SavedProgress> saved{};  // that it would go on from
};

// Whoever may have the exponent's claim.
Standing standingOf(const Assignment& assignment, const Kinds& kinds, const ResultsIndex& results);

}  // namespace culehmer
