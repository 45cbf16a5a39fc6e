#include "run/status/folder_status.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/errors.h"
#include "run/outbox/finishing_note.h"
#include "run/outbox/hand_in.h"
#include "run/outbox/proofs.h"
#include "run/queue/survey.h"
#include "run/status/folder_marks.h"
#include "run/status/test_status.h"
#include "work/added_work.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

using enum TestStatus::State;

// So that a huge file gives a quick answer.
constexpr std::size_t kMostLines = 10'000;

// The folder is read in the order in which an assignment moves through it: added lines, the work file, notes,
// results and sent results. So one that moves meanwhile may be seen twice, but is never missed.
class FolderReader {
 public:
  explicit FolderReader(const WorkSettings& settings)
      : settings_(settings), results_(settings.resultsFile, textVerdictsOf(settings.kinds)) {}

  FolderStatus read() && {
    results_.update();
    for (const fs::path& file : allWorkFiles(settings_.workFile)) addQueue(file);
    addTestsWithNoLine();
    status_.isPaused = isFolderPaused();
    status_.givenUp = givenUpMarks();
    addResults();
    addProofsIn(kHeldProofs);
    addProofsIn(TestFiles().publishedProof(1).parent_path());
    if (hasEveryLine_) addUnownedSaves();
    return std::move(status_);
  }

 private:
  // The work file first, if it can be read.
  std::vector<WorkFile> filesOfQueue(const fs::path& workFile) {
    std::vector<WorkFile> files;
    const auto add = [&](const fs::path& file) {
      if (std::error_code unreachable; file.empty() || (!fs::exists(file, unreachable) && !unreachable))
        return;
      status_.workFiles.push_back(file);
      try {
        files.emplace(files.begin(), file, grammarOf(settings_.kinds));
      } catch (const InputError& error) {
        hasEveryLine_ = false;
        warn_(error.what());
      }
    };
    if (addFileOf(workFile) != workFile) add(addFileOf(workFile));
    add(fileOfLinesOnTheirWay(workFile));
    add(workFile);
    return files;
  }

  void addQueue(const fs::path& workFile) {
    std::vector<TestStatus> tests;
    for (Survey survey(filesOfQueue(workFile), settings_.kinds); const auto surveyed = survey.next();) {
      if (tests.size() == kMostLines) {
        hasEveryLine_ = false;
        warn_(fmt::format("only the first {} lines of {} are shown", kMostLines, workFile.string()));
        break;
      }
      const auto* const refused = std::get_if<RefusedLine>(&surveyed->work);
      tests.push_back(refused != nullptr ? TestStatus{.state = kRefused, .cause = refused->cause}
                                         : statusOf(std::get<Assignment>(surveyed->work)));
      tests.back().file = surveyed->file->path();
      tests.back().queue = workFile;
      tests.back().line = surveyed->line.number;
    }
    forecast(tests);
    std::ranges::sort(tests, {}, [&](const TestStatus& test) {
      return std::tuple(test.file != workFile, test.file, test.line);
    });
    status_.tests.insert(status_.tests.end(), tests.begin(), tests.end());
  }

  // As from the command line, or where the line has been deleted since.
  void addTestsWithNoLine() {
    for (const auto& [exponent, note] : runningTests()) {
      if (owned_.contains({exponent, note.worktype})) continue;
      forecast({&status_.tests.emplace_back(statusOf({.exponent = exponent, .worktype = note.worktype})), 1});
    }
  }

  // The saves are the first line's, of several that ask for the same test.
  TestStatus statusOf(const Assignment& assignment) {
    const Standing standing = standingOf(assignment, settings_.kinds, results_);
    const bool isUnreadable = standing.state == Standing::State::kUnreadable;
    if (isUnreadable) warn_(standing.cause);
    const bool isFirst = !owned_.contains({assignment.exponent, assignment.worktype});
    TestStatus test{.assignment = assignment};
    if (isFirst && standing.saved) takeCheckpoint(test, *standing.saved);
    if (isFirst) takeRunningNote(test);
    const bool isRefused = test.state != kRunning && !standing.cause.empty();
    if (!isRefused || isUnreadable) owned_.emplace(assignment.exponent, assignment.worktype);
    if (isRefused) return {.assignment = assignment, .state = kRefused, .cause = standing.cause};

    const Kind& kind = kindNamed(settings_.kinds, assignment.worktype);
    if (test.iterations == 0) test.iterations = kind.iterations(assignment, test.stage);
    if (test.stage != 0 && kind.traits().prelude != nullptr)
      test.iterationsAfter += kind.iterations(assignment, 0);
    if (isFirst && standing.state == Standing::State::kFinished) {
      test.state = kFinished;
      test.iteration = test.iterations;
    }
    return test;
  }

  static void takeCheckpoint(TestStatus& test, const SavedProgress& saved) {
    test.state = kStopped;
    test.stage = saved.stage;
    test.iteration = saved.iteration;
    test.iterations = saved.iterations;
    test.iterationsAfter = saved.iterationsAfter;
    test.faults = saved.errors.faults();
    if (saved.iteration != 0 && saved.elapsed > Seconds(0))
      test.perIteration = saved.elapsed / static_cast<double>(saved.iteration);
  }

  // Either the note or the checkpoint may be the newer.
  static void takeRunningNote(TestStatus& test) {
    const std::optional<RunningNote> note = noteOfRunningTest({{}, test.assignment.exponent});
    if (!note || note->worktype != test.assignment.worktype) return;
    test.state = kRunning;
    test.running = note;
    if (note->iterations != 0 && note->stage >= test.stage) {
      test.iterations = note->iterations;
      test.iterationsAfter = note->iterationsAfter;
    }
    std::tie(test.stage, test.iteration) =
        std::max(std::pair(test.stage, test.iteration), std::pair(note->stage, note->iteration));
    test.faults = std::max(test.faults, note->faults);
    if (note->perIteration > Seconds(0)) test.perIteration = note->perIteration;
  }

  void addResults() {
    std::vector<RecordedResult> pending;
    for (const std::uint64_t exponent : exponentsWith({}, &TestFiles::finishingNote)) {
      try {
        const std::optional<FinishingNote> note = readNote({}, exponent);
        if (!note) continue;
        owned_.emplace(exponent, note->assignment.worktype);
        if (isReadByAutoPrimeNet(note->resultsFile))
          status_.readByAutoPrimeNet.insert(TestFiles{{}, exponent}.finishingNote());
        if (const auto result = parseResult(note->resultLine, textVerdictsOf(settings_.kinds)))
          pending.emplace_back(*result).file = TestFiles{{}, exponent}.finishingNote();
      } catch (const InputError& error) {
        warn_(error.what());
      }
    }
    results_.update();
    for (const auto& [file, cause] : results_.unreadable()) warn_(cause);
    status_.results = results_.unsent(pending);
    for (const fs::path& file : allResultsFiles(settings_.resultsFile)) {
      if (isReadByAutoPrimeNet(file)) status_.readByAutoPrimeNet.insert(file);
    }
  }

  void addProofsIn(const fs::path& folder) {
    std::error_code gone;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder, gone), {})) {
      const std::uint64_t bytes = fs::file_size(file, gone);
      if (!gone && file.extension() == ".proof") status_.proofs.push_back({file, bytes});
    }
  }

  void addUnownedSaves() {
    const auto ofEachKind = [this](const TestFiles& files) {
      std::vector<TestSaves> saves;
      for (const Kind* kind : settings_.kinds) saves.push_back(kind->saves(files));
      return saves;
    };
    status_.unownedSaves =
        unwantedSaves({}, ofEachKind, [this](std::uint64_t exponent, std::string_view worktype) {
          if (!kindNamed(settings_.kinds, worktype).traits().keepsSavesForOtherLines)
            return owned_.contains({exponent, std::string(worktype)});
          return owned_.lower_bound({exponent, ""}) != owned_.lower_bound({exponent + 1, ""});
        });
  }

  const WorkSettings& settings_;
  ResultsIndex results_;
  FolderStatus status_;
  WarnOnce warn_{[this](const std::string& line) { status_.warnings.push_back(line); }};
  std::set<std::pair<std::uint64_t, std::string>> owned_;  // exponents with their worktypes
  bool hasEveryLine_ = true;
};

}  // namespace

bool FolderStatus::goesByAutoPrimeNet(const RecordedResult& result) const {
  return isSentByAutoPrimeNet(result.line) && readByAutoPrimeNet.contains(result.file);
}

// A second look mostly finds the folder at rest.
FolderStatus readFolderStatus(const WorkSettings& settings) {
  const auto timesOfWorkFiles = [&] {
    std::vector<fs::file_time_type> times;
    for (std::error_code missing; const fs::path& file : allWorkFiles(settings.workFile))
      times.push_back(fs::last_write_time(file, missing));
    return times;
  };
  const auto before = timesOfWorkFiles();
  const FolderStatus status = FolderReader(settings).read();
  return timesOfWorkFiles() == before ? status : FolderReader(settings).read();
}

}  // namespace culehmer
