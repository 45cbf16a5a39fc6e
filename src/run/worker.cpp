#include "run/worker.h"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "common/clock_time.h"
#include "saves/progress_file.h"
#include "work/work_file.h"

namespace culehmer {
namespace {

// For one test, which a failure to write never stops.
WorkerLink::Listener progressWriter(const std::filesystem::path& folder, WorkType type, const Warn& warn) {
  return [folder, type, warn, hasFailed = false](const Progress& progress) mutable {
    try {
      writeProgressFile(folder,
                        {type, progress.exponent, progress.iteration, progress.res64, progress.elapsed});
    } catch (const std::system_error& error) {
      if (!std::exchange(hasFailed, true))
        warn(fmt::format("{}; AutoPrimeNet will not see the progress", error.what()));
    }
  };
}

}  // namespace

Worker::Worker(const WorkSettings& settings, WorkerEngines engines, WorkerLink& user)
    : settings_(settings), engines_(std::move(engines)), user_(user) {}

bool Worker::finishLeftovers() {
  return std::ranges::all_of(exponentsWithNotes(folder_), [this](std::uint64_t exponent) {
    const std::optional<Hold> claim =
        tryToClaim(folder_, exponent, [](const std::string& /*saidByTheQueue*/) {});
    const auto note = claim ? leftoverNote(folder_, exponent, user_.warner()) : std::nullopt;
    if (!note) return true;
    // A lock on another queue's files must not hold up this one.
    const auto isInTheWay = [](const auto& file, const auto& ours) {
      return !file.empty() && file != ours && looksLocked(file);
    };
    if (isInTheWay(note->resultsFile, settings_.resultsFile) ||
        isInTheWay(note->workFile, settings_.workFile))
      return true;
    return completeLeftover(*note);
  });
}

bool Worker::takeLine(const Assignment& assignment) {
  const auto note = leftoverNote(folder_, assignment.exponent, user_.warner());
  return note ? completeLeftover(*note) : test(assignment);
}

bool Worker::takeExponent(const Assignment& assignment) {
  const auto note = leftoverNote(folder_, assignment.exponent, user_.warner());
  if (note && !completeLeftover(*note)) return false;
  return (note && asksFor(note->assignment, assignment)) || test(assignment);
}

bool Worker::test(const Assignment& assignment) {
  const auto began = Clock::now();
  const auto [conclusion, isUnsaved] = run(assignment);
  if (!conclusion) {
    if (isUnsaved) {
      throw std::runtime_error(
          fmt::format("stopped, but the last work on M{} could not be saved", assignment.exponent));
    }
    user_.say(fmt::format("Stopped after {}. The next start goes on with M{}.",
                          clockTime(Clock::now() - began), assignment.exponent));
    return false;
  }
  user_.say(conclusion->endLine);
  const FinishingNote note = noteFor(assignment, *conclusion);
  // With a recent checkpoint on disk, giving up loses next to nothing.
  writeNote(note, isUnsaved ? Seconds(Clock::now() - began) : Seconds(0));
  return complete(note);
}

Outcome Worker::run(const Assignment& assignment) {
  if (!settings_.exponent && wantsProgressFiles(settings_.workFile)) {
    user_.copyLoggedReportsTo(progressWriter(folder_, assignment.type, user_.warner()));
  }
  const auto ownEngines = assignment.length == 0 ? nullptr : engines_.ofLength(assignment.length);
  return Job{assignment, settings_, folder_, ownEngines ? *ownEngines : engines_.usual, user_}.run();
}

FinishingNote Worker::noteFor(const Assignment& assignment, const Conclusion& conclusion) const {
  FinishingNote note{.assignment = assignment,
                     .isPrime = conclusion.isPrime,
                     .resultLine = conclusion.resultLine,
                     .resultsFile = settings_.resultsFile,
                     .proofPower = conclusion.proofPower};
  if (!settings_.exponent) note.workFile = settings_.workFile;
  if (is_regular_file(note.resultsFile)) note.resultsSize = file_size(note.resultsFile);
  return note;
}

// Waits for a full disk for as long as it would take to do the unsaved work again.
void Worker::writeNote(const FinishingNote& note, Seconds patience) {
  const auto deadline = Clock::now() + patience;
  for (bool firstTry = true;; firstTry = false) {
    try {
      writeFinishingNote(folder_, note);
      return;
    } catch (const std::system_error& error) {
      if (firstTry) {
        user_.warn(fmt::format("{}; this result is not on disk yet: {}", error.what(), note.resultLine));
        if (patience >= Seconds(1)) user_.warn("trying again for up to " + clockTime(patience));
      }
      if (Clock::now() >= deadline || !user_.sleep(Seconds(1))) throw;
    }
  }
}

bool Worker::completeLeftover(const FinishingNote& note) {
  user_.say(fmt::format("An earlier run finished M{}: {}", note.assignment.exponent, note.resultLine));
  return complete(note);
}

bool Worker::complete(const FinishingNote& note) {
  user_.startLog();
  const std::string comfort = fmt::format(
      "the result for M{} is safe, and the next start will finish recording it", note.assignment.exponent);
  try {
    if (finish(folder_, note, user_.lockWait())) return true;
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}; {}", error.what(), comfort));
  }
  user_.say(fmt::format("Stopped; {}.", comfort));
  return false;
}

}  // namespace culehmer
