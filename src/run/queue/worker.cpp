#include "run/queue/worker.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "common/clock_time.h"
#include "common/errors.h"
#include "run/outbox/primes.h"
#include "run/queue/progress_writer.h"
#include "saves/progress_file.h"
#include "saves/running_note.h"
#include "work/recorded_results.h"
#include "work/work_file.h"

namespace culehmer {

Worker::Worker(const WorkSettings& settings, WorkerEngines engines, WorkerLink& user)
    : settings_(settings), engines_(std::move(engines)), user_(user), recorder_(settings, user) {}

bool Worker::takeLine(const ClaimedWork& work) {
  const Assignment& assignment = work.assignment;
  const auto [isStopped, recorded] = recorder_.finishLeftover(assignment.exponent);
  if (recorded) return !isStopped;
  return isAnswered(assignment) ? dropAnswered(assignment) : test(assignment, *work.workFileThen);
}

bool Worker::takeExponent(const Assignment& assignment) {
  const auto [isStopped, recorded] = recorder_.finishLeftover(assignment.exponent);
  return !isStopped && ((recorded && asksFor(*recorded, assignment)) || test(assignment));
}

bool Worker::isAnswered(const Assignment& assignment) const {
  const auto answersIt = [&](const RecordedResult& result) { return result.answers(assignment); };
  return !assignment.id.empty() &&
         std::ranges::any_of(earlierResults(settings_.resultsFile, assignment), answersIt);
}

bool Worker::dropAnswered(const Assignment& assignment) {
  const std::string why =
      fmt::format("the key {} already has its result for M{} here, so it is not run again", assignment.id,
                  assignment.exponent);
  try {
    const auto removeLines = [&] { WorkFile(settings_.workFile).removeEach(assignment); };
    if (!underLock(settings_.workFile, user_.lockWait(), removeLines)) return false;
  } catch (const std::system_error& error) {
    throw UnfitWork(fmt::format("{}, but its line cannot be removed: {}", why, error.what()));
  }
  user_.startLog();
  user_.warn(why + ", and its line is removed");
  return true;
}

bool Worker::test(const Assignment& assignment, std::string_view workFileThen) {
  const auto began = Clock::now();
  setAsideEarlierTest(folder_, assignment, settings_.resultsFile, user_.sayer());
  giveNotices(assignment);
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
  const FinishingNote note{.assignment = assignment,
                           .isPrime = conclusion->isPrime,
                           .resultLine = withCredit(conclusion->resultLine, settings_.credit),
                           .resultsFile = {},
                           .proofPower = conclusion->proofPower};
  return recorder_.record(note, Clock::now() - began, isUnsaved, otherKeysFor(assignment, workFileThen));
}

void Worker::giveNotices(const Assignment& assignment) {
  if (assignment.lacksPMinus1) {
    user_.say(fmt::format(
        "The line for M{} says that P-1 factoring is still to do. cuLehmer does none, and tests it without.",
        assignment.exponent));
  }
  if (settings_.shift && assignment.type == WorkType::kPrp && !std::exchange(saidOfShift_, true)) {
    user_.say("--shift has no effect on a PRP test, which runs with no shift.");
  }
}

Outcome Worker::run(const Assignment& assignment) {
  if (assignment.length == 0) return runOn(engines_.usual, assignment);
  try {
    return runOn(*engines_.ofLength(assignment.length), assignment);
  } catch (const UnfitWork& error) {
    if (!assignment.lengthIsAdvice) throw;
    user_.say(
        fmt::format("Prime95's FFT2= is left aside for M{}, since {}.", assignment.exponent, error.what()));
  }
  return runOn(engines_.usual, assignment);
}

Outcome Worker::runOn(EngineSource& engines, const Assignment& assignment) {
  const RunningNoteOwner runningNote({folder_, assignment.exponent}, assignment.type);
  const bool forAutoPrimeNet = !settings_.exponent && wantsProgressFiles(settings_.workFile);
  user_.copyReportsTo(ProgressWriter(folder_, assignment.type, forAutoPrimeNet, user_.warner()));
  return Job{assignment, settings_, folder_, engines, user_}.run();
}

}  // namespace culehmer
