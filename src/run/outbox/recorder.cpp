#include "run/outbox/recorder.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "common/clock_time.h"
#include "common/errors.h"
#include "run/outbox/held_proofs.h"
#include "run/outbox/primes.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::chrono::minutes kBetweenTriesOfProofs{1};

// The next try comes only after the next test, so the longer the tests, the longer it pays to wait.
Seconds patienceWithLock(Seconds workTime) {
  return std::clamp<Seconds>(workTime / 10, std::chrono::seconds(2), std::chrono::minutes(10));
}

std::string comfortFor(const FinishingNote& note) {
  return fmt::format("the result for M{} is safe, and the next start will finish recording it",
                     note.assignment.exponent);
}

std::string handingIn(const FinishingNote& note, const fs::path& proof) {
  constexpr std::uint64_t kBeyondPrimeNet = 1'000'000'000;
  const std::uint64_t exponent = note.assignment.exponent;
  const std::string result =
      fmt::format("the line for M{} from {} to {}", exponent, note.resultsFile.string(),
                  exponent < kBeyondPrimeNet ? "https://www.mersenne.org/manual_result/" : "mersenne.ca");
  if (note.proofPower == 0) return "To hand in: send " + result;
  return fmt::format("To hand in: first send {} and only then upload {}", result,
                     proof.empty() ? "its proof from the folder \"proof\"" : proof.string());
}

}  // namespace

bool Recorder::record(FinishingNote note, Seconds workTime, bool isUnsaved,
                      const std::vector<std::string>& otherKeys) {
  takeResultsFile(note);
  if (!settings_.exponent) note.workFile = settings_.workFile;
  announceIfPrime(note);
  // With a recent checkpoint on disk, giving up loses next to nothing.
  writeNote(note, isUnsaved ? workTime : Seconds(0));
  try {
    return complete(note, workTime, otherKeys);
  } catch (const ResultStuck& error) {
    noteStuck(note.assignment.exponent, error.what(), true);
    throw;
  }
}

Recorder::Leftover Recorder::finishLeftover(std::uint64_t exponent) {
  const std::optional<FinishingNote> note = leftoverNote(folder_, exponent, user_.warner());
  if (!note) return {};
  if (!stuck_.contains(exponent)) {
    user_.say(fmt::format("An earlier run finished M{}: {}", exponent, note->resultLine));
    announceIfPrime(*note);
  }
  try {
    return {.isStopped = !completeSomewhere(*note), .recorded = note->assignment};
  } catch (const ProofLost& error) {
    user_.warn(fmt::format("{}; it is built again when the test is next run, and the result waits for that",
                           error.what()));
    return {};
  } catch (const ResultStuck& error) {
    noteStuck(exponent, error.what(), isOfThisQueue(*note));
    throw;
  }
}

bool Recorder::finishLeftovers() {
  if (!lastTriedProofs_ || Clock::now() - *lastTriedProofs_ >= kBetweenTriesOfProofs) {
    lastTriedProofs_ = Clock::now();
    publishHeldProofs(folder_, user_.sayer(), user_.warner());
  }
  return std::ranges::all_of(exponentsWithNotes(folder_), [this](std::uint64_t exponent) {
    if (stuck_.contains(exponent) && !stuck_.at(exponent).isDue) return true;
    try {
      const std::optional<Hold> claim =
          tryToClaim(folder_, exponent, [](const std::string& /*saidByTheQueue*/) {});
      const auto note = claim ? leftoverNote(folder_, exponent, user_.warner()) : std::nullopt;
      return !note || waitsForAnotherQueue(*note) || !finishLeftover(exponent).isStopped;
    } catch (const std::runtime_error& error) {
      noteStuck(exponent, error.what(), false);
      return true;
    }
  });
}

void Recorder::tryAgain() {
  for (auto& [exponent, stuck] : stuck_) stuck.isDue = true;
}

std::optional<std::string> Recorder::whyStuck() const {
  for (const auto& [exponent, stuck] : stuck_) {
    if (std::error_code ignored;
        stuck.isOurs && fs::exists(TestFiles{folder_, exponent}.finishingNote(), ignored))
      return stuck.cause;
  }
  return std::nullopt;
}

// Waits for a full disk for as long as it would take to do the unsaved work again.
void Recorder::writeNote(const FinishingNote& note, Seconds patience) {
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
      if (Clock::now() >= deadline || !user_.sleep(Seconds(1))) throw std::runtime_error(error.what());
    }
  }
}

bool Recorder::complete(const FinishingNote& note, Seconds workTime,
                        const std::vector<std::string>& otherKeys) {
  user_.startLog();
  std::optional<Recorded> recorded;
  try {
    recorded = finishUnlessLockedOut(note, workTime, otherKeys);
  } catch (const std::system_error& error) {
    throw ResultStuck(fmt::format("{}; {}", error.what(), comfortFor(note)));
  } catch (const InputError& error) {
    throw ResultStuck(fmt::format("{}; {}", error.what(), comfortFor(note)));
  }
  stuck_.erase(note.assignment.exponent);
  user_.say(recorded ? handingIn(note, recorded->proof) : fmt::format("Stopped; {}.", comfortFor(note)));
  return recorded.has_value();
}

// A program that has crashed with the results file locked must not leave the card idle while there is other
// work.
std::optional<Recorded> Recorder::finishUnlessLockedOut(const FinishingNote& note, Seconds workTime,
                                                        const std::vector<std::string>& otherKeys) {
  if (settings_.exponent) return finish(folder_, note, user_.lockWait(), otherKeys);
  const auto deadline = Clock::now() + patienceWithLock(workTime);
  LockWait wait = user_.lockWait();
  wait.stopRequested = [&] {
    return user_.stopRequested() || (Clock::now() >= deadline && looksLocked(note.resultsFile));
  };
  if (!stuck_.contains(note.assignment.exponent) || tryToLockFile(note.resultsFile)) {
    std::optional<Recorded> recorded = finish(folder_, note, wait, otherKeys);
    if (recorded || user_.stopRequested()) return recorded;
  }
  throw ResultStuck(
      fmt::format("the result for M{} is safe, and will be recorded once {} is no longer locked",
                  note.assignment.exponent, note.resultsFile.string()));
}

// Where the note's results file refuses the result, the user may have named another since.
bool Recorder::completeSomewhere(const FinishingNote& note) {
  try {
    return complete(note);
  } catch (const ResultStuck&) {
    FinishingNote settled = leftoverNote(folder_, note.assignment.exponent, user_.warner()).value_or(note);
    if (!isOfThisQueue(note) || note.resultsFile == settings_.resultsFile || hasResult(settled)) throw;
    takeResultsFile(settled);
    writeNote(settled, Seconds(0));
    return complete(settled);
  }
}

bool Recorder::isOfThisQueue(const FinishingNote& note) const {
  return note.workFile.empty() || note.workFile == settings_.workFile;
}

// A lock on another queue's files must not hold up this one. Trying it removes one that a kill has left.
bool Recorder::waitsForAnotherQueue(const FinishingNote& note) const {
  const auto isInTheWay = [](const fs::path& file, const fs::path& ours) {
    return !file.empty() && file != ours && !tryToLockFile(file);
  };
  return isInTheWay(note.resultsFile, settings_.resultsFile) || isInTheWay(note.workFile, settings_.workFile);
}

void Recorder::noteStuck(std::uint64_t exponent, const std::string& cause, bool isOurs) {
  Stuck& stuck = stuck_[exponent];
  if (stuck.cause != cause) user_.warn(cause);
  stuck = {.cause = cause, .isOurs = isOurs || stuck.isOurs};
}

void Recorder::takeResultsFile(FinishingNote& note) const {
  std::error_code noSize;
  const std::uintmax_t size = fs::file_size(settings_.resultsFile, noSize);
  note.resultsFile = settings_.resultsFile;
  note.resultsSize = noSize ? 0 : size;
}

void Recorder::announceIfPrime(const FinishingNote& note) {
  if (!note.isPrime) return;
  for (const std::string& line : primeBanner(note.assignment)) user_.say(line);
}

}  // namespace culehmer
