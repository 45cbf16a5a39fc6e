#include "app/worker.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <system_error>
#include <vector>

#include "app/commands.h"
#include "common/identity.h"
#include "files/work_file.h"

namespace culehmer {
namespace {

std::string endLine(const FinishedTest& finished) {
  const LlResult& result = finished.result;
  const std::string verdict = result.isPrime ? "P, n = " : fmt::format("C, 0x{:016x}, ", result.res64);
  return fmt::format("M( {} ){}{}K, {}, estimated total time = {}", result.exponent, verdict,
                     result.length / 1024, kNameAndVersion, clockTime(finished.elapsed));
}

}  // namespace

Worker::Worker(const Settings& settings, EngineSource& engines, Console& console)
    : settings_(settings), engines_(engines), console_(console), screen_(settings, console) {}

std::set<std::uint64_t> Worker::finishLeftovers() {
  std::set<std::uint64_t> exponents;
  for (const FinishingNote& note : leftoverNotes(folder_, console_.warner())) {
    console_.say(fmt::format("An earlier run finished M{}: {}", note.assignment.exponent, note.resultLine));
    complete(note);
    exponents.insert(note.assignment.exponent);
  }
  return exponents;
}

bool Worker::test(const Assignment& assignment) {
  const auto began = Clock::now();
  CheckpointStore store(folder_, assignment.exponent, console_.warner());
  const std::optional<FinishedTest> finished = run(assignment, store);
  if (!finished) {
    if (store.isBehind()) {
      throw std::runtime_error(
          fmt::format("stopped, but the last work on M{} could not be saved", assignment.exponent));
    }
    console_.say(fmt::format("Stopped after {}. The next start goes on with M{}.",
                             clockTime(Clock::now() - began), assignment.exponent));
    return false;
  }
  console_.say(endLine(*finished));
  const FinishingNote note = noteFor(assignment, finished->result);
  // With a recent checkpoint on disk, giving up loses next to nothing.
  writeNote(note, store.isBehind() ? Seconds(Clock::now() - began) : Seconds(0));
  complete(note);
  return true;
}

std::optional<FinishedTest> Worker::run(const Assignment& assignment, CheckpointStore& store) {
  const LlStart start{assignment.exponent, initialShift(settings_, assignment.exponent)};
  if (assignment.length == 0) return runLlTest(start, store, engines_, screen_);
  EngineRequest request = settings_.engine;
  request.length = assignment.length;
  EngineChooser ownEngines = chooserFor(request, console_);
  return runLlTest(start, store, ownEngines, screen_);
}

FinishingNote Worker::noteFor(const Assignment& assignment, const LlResult& result) const {
  FinishingNote note{.assignment = {.exponent = assignment.exponent, .id = assignment.id},
                     .isPrime = result.isPrime,
                     .resultLine = {},
                     .resultsFile = settings_.resultsFile};
  if (!settings_.exponent) {
    note.workFile = settings_.workFile;
    const std::vector<Assignment> lines = WorkFile(note.workFile).linesFor(assignment);
    // AutoPrimeNet may have given the line a key while the test ran.
    if (!lines.empty()) note.assignment.id = lines.front().id;
    note.workLines =
        std::ranges::count_if(lines, [&](const Assignment& line) { return asksFor(line, note.assignment); });
  }
  if (is_regular_file(note.resultsFile)) note.resultsSize = file_size(note.resultsFile);
  note.resultLine = settings_.resultsFormat == ResultsFormat::kText
                        ? textResult(result, note.assignment.id)
                        : jsonResult(result, note.assignment.id, std::time(nullptr));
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
