#include "run/status/folder_status.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/errors.h"
#include "run/outbox/primes.h"
#include "run/queue/jobs.h"
#include "run/status/forecast.h"
#include "saves/peek.h"
#include "saves/running_note.h"
#include "work/added_work.h"
#include "work/folder_files.h"
#include "work/locks.h"
#include "work/work_file.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

using enum TestStatus::State;

// So that a huge file which is no work file gives a quick answer.
constexpr std::size_t kMostLines = 10'000;

bool isMissing(const fs::path& file) {
  std::error_code unreachable;
  return !fs::exists(file, unreachable) && !unreachable;
}

void refuse(TestStatus& test, std::string cause) {
  test.state = kRefused;
  test.cause = std::move(cause);
}

void takeCheckpoint(TestStatus& test, const SavedProgress& saved) {
  test.state = kStopped;
  test.iteration = saved.iteration;
  test.faults = saved.errors.faults();
  if (saved.iteration != 0 && saved.elapsed > Seconds(0))
    test.perIteration = saved.elapsed / static_cast<double>(saved.iteration);
}

// Either the note or the checkpoint may be the newer.
void takeRunningNote(TestStatus& test, const RunningNote& note) {
  test.state = kRunning;
  test.iteration = std::max(test.iteration, note.iteration);
  test.faults = std::max(test.faults, note.faults);
  if (note.perIteration > Seconds(0)) test.perIteration = note.perIteration;
}

class Survey {
 public:
  explicit Survey(const WorkSettings& settings) : settings_(settings) {}

  FolderStatus take() && {
    status_.outbox = readOutbox(settings_.resultsFile,
                                [this](const std::string& line) { status_.warnings.push_back(line); });
    const std::size_t earlierWarnings = status_.warnings.size();
    for (const fs::path& file : allWorkFiles(settings_.workFile)) addQueue(file);
    addTestsWithNoLine();
    if (status_.warnings.size() == earlierWarnings) {
      const auto ofEachKind = [](const TestFiles& files) {
        return std::vector{savesOf(files, WorkType::kLl), savesOf(files, WorkType::kPrp),
                           savesOf(files, WorkType::kCert)};
      };
      status_.unownedSaves =
          unwantedSaves({}, ofEachKind, [this](std::uint64_t exponent, std::string_view kind) {
            return owned_.contains({exponent, typeNamed(kind)});
          });
    }
    return std::move(status_);
  }

 private:
  void addQueue(const fs::path& workFile) {
    const std::size_t first = status_.tests.size();
    addLinesOf(workFile);
    if (addFileOf(workFile) != workFile) addLinesOf(addFileOf(workFile));
    forecast(std::span(status_.tests).subspan(first));
  }

  void addLinesOf(const fs::path& file) {
    try {
      if (isMissing(file)) return;
      std::size_t lines = 0;
      WorkFile(file).forEachLine([&](const TextLine& line, const WorkLine& work) {
        if (std::holds_alternative<NoWork>(work)) return true;
        if (++lines > kMostLines) {
          throw InputError(fmt::format("only the first {} lines of {} are shown", kMostLines, file.string()));
        }
        TestStatus& test = status_.tests.emplace_back(TestStatus{.file = file, .line = line.number});
        if (const auto* const refused = std::get_if<RefusedLine>(&work)) {
          refuse(test, refused->cause);
        } else {
          test.assignment = std::get<Assignment>(work);
          look(test);
        }
        return true;
      });
    } catch (const InputError& error) {
      status_.warnings.emplace_back(error.what());
    }
  }

  // As from the command line, or where the line has been deleted since.
  void addTestsWithNoLine() {
    for (const std::uint64_t exponent : exponentsWith({}, &TestFiles::runningNote)) {
      const std::optional<RunningNote> note = readRunningNote({{}, exponent});
      if (!note || !isClaimed({}, exponent) || owned_.contains({exponent, note->type})) continue;
      TestStatus& test =
          status_.tests.emplace_back(TestStatus{.assignment = {.exponent = exponent, .type = note->type}});
      lookAtSaves(test);
      forecast({&test, 1});
    }
    for (const FinishingNote& note : status_.outbox.notes)
      owned_.emplace(note.assignment.exponent, note.assignment.type);
  }

  void look(TestStatus& test) {
    const Assignment& line = test.assignment;
    const auto isOfLine = [&](const FinishingNote& note) { return asksFor(line, note.assignment); };
    if (!owned_.contains({line.exponent, line.type}) && std::ranges::any_of(status_.outbox.notes, isOfLine)) {
      owned_.emplace(line.exponent, line.type);
      test.state = kFinished;
      test.iteration = test.iterations();
    } else if (status_.outbox.hasAnswerTo(line)) {
      refuse(test, "its key already has a result here, so the line will be removed");
    } else if (const fs::path start = TestFiles{{}, line.exponent}.named("cert");
               line.type == WorkType::kCert && isMissing(start)) {
      refuse(test, fmt::format("the start value {} is missing", start.string()));
    } else {
      lookAtSaves(test);
    }
  }

  // They are the first line's, of several that ask for the same test.
  void lookAtSaves(TestStatus& test) {
    const TestFiles files{{}, test.assignment.exponent};
    const WorkType type = test.assignment.type;
    if (!owned_.emplace(files.exponent, type).second) return;
    std::optional<SavedProgress> saved;
    try {
      saved = peekCheckpoint(savesOf(files, type));
    } catch (const InputError&) {
      saved.reset();
    }
    if (saved && !hasFinishedTest({}, test.assignment, settings_.resultsFile)) takeCheckpoint(test, *saved);

    // A worker has its claim a while before it has a note, if it times the card first.
    if (running_.contains(files.exponent) || !isClaimed({}, files.exponent)) return;
    const RunningNote note = readRunningNote(files).value_or(RunningNote{.type = type});
    if (note.type != type) return;
    running_.insert(files.exponent);
    takeRunningNote(test, note);
  }

  const WorkSettings& settings_;
  FolderStatus status_;
  std::set<std::pair<std::uint64_t, WorkType>> owned_;
  std::set<std::uint64_t> running_;
};

}  // namespace

FolderStatus readFolderStatus(const WorkSettings& settings) { return Survey(settings).take(); }

}  // namespace culehmer
