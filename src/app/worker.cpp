#include "app/worker.h"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <vector>

#include "app/commands.h"
#include "files/work_file.h"

namespace culehmer {

Worker::Worker(const Settings& settings, EngineSource& engines, Console& console)
    : settings_(settings), engines_(engines), console_(console), screen_(settings, console) {}

std::vector<Assignment> Worker::finishLeftovers() {
  std::vector<Assignment> finished;
  for (const FinishingNote& note : leftoverNotes(folder_, console_.warner())) {
    console_.say(fmt::format("An earlier run finished M{}: {}", note.assignment.exponent, note.resultLine));
    complete(note);
    finished.push_back(note.assignment);
  }
  return finished;
}

bool Worker::test(const Assignment& assignment) {
  const auto began = Clock::now();
  const auto [conclusion, isUnsaved] = run(assignment);
  if (!conclusion) {
    if (isUnsaved) {
      throw std::runtime_error(
          fmt::format("stopped, but the last work on M{} could not be saved", assignment.exponent));
    }
    console_.say(fmt::format("Stopped after {}. The next start goes on with M{}.",
                             clockTime(Clock::now() - began), assignment.exponent));
    return false;
  }
  console_.say(conclusion->endLine);
  const FinishingNote note = noteFor(assignment, *conclusion);
  // With a recent checkpoint on disk, giving up loses next to nothing.
  writeNote(note, isUnsaved ? Seconds(Clock::now() - began) : Seconds(0));
  complete(note);
  return true;
}

Outcome Worker::run(const Assignment& assignment) {
  if (assignment.length == 0) return Job{assignment, settings_, folder_, engines_, screen_}.run();
  EngineRequest request = settings_.engine;
  request.length = assignment.length;
  EngineChooser ownEngines = chooserFor(request, console_);
  return Job{assignment, settings_, folder_, ownEngines, screen_}.run();
}

FinishingNote Worker::noteFor(const Assignment& assignment, const Conclusion& conclusion) const {
  FinishingNote note{.assignment = assignment,
                     .isPrime = conclusion.isPrime,
                     .resultLine = {},
                     .resultsFile = settings_.resultsFile,
                     .proofPower = conclusion.proofPower};
  if (!settings_.exponent) {
    note.workFile = settings_.workFile;
    const std::vector<Assignment> lines = WorkFile(note.workFile).linesFor(assignment);
    // AutoPrimeNet may have given the line a key while the test ran.
    if (!lines.empty()) note.assignment.id = lines.front().id;
    note.workLines =
        std::ranges::count_if(lines, [&](const Assignment& line) { return asksFor(line, note.assignment); });
  }
  if (is_regular_file(note.resultsFile)) note.resultsSize = file_size(note.resultsFile);
  note.resultLine = conclusion.resultLine(note.assignment.id);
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
        console_.warn(fmt::format("{}; this result is not on disk yet: {}", error.what(), note.resultLine));
        if (patience >= Seconds(1)) console_.warn("trying again for up to " + clockTime(patience));
      }
      if (Clock::now() >= deadline || !screen_.sleep(Seconds(1))) throw;
    }
  }
}

void Worker::complete(const FinishingNote& note) {
  console_.startLog();
  try {
    finish(folder_, note);
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}; the result for M{} is safe, and the next start will finish recording it",
                    error.what(), note.assignment.exponent));
  }
}

}  // namespace culehmer
