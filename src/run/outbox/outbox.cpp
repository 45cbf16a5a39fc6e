#include "run/outbox/outbox.h"

#include <fmt/format.h>

#include <functional>

#include "run/outbox/finishing.h"
#include "run/outbox/hand_in.h"
#include "run/outbox/proofs.h"
#include "saves/save_listing.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// Each try reads the whole proof.
constexpr std::chrono::minutes kBetweenTriesOfProofs{1};

// A program that has crashed with a file locked must not leave the card idle.
constexpr std::chrono::seconds kLongestWaitForLock{2};

}  // namespace

std::optional<Holdup> Outbox::deliver(std::uint64_t exponent, WorkerLink* worker) {
  const std::optional<FinishingNote> note = readNote({}, exponent, user_.warner());
  if (!note) return std::nullopt;
  user_.startLog();
  if (announced_.insert(exponent).second && worker == nullptr) {
    user_.say(fmt::format("An earlier run finished M{}: {}", exponent, note->resultLine));
    announceIfPrime(*note, settings_.kinds, user_.sayer());
  }
  std::optional<Holdup> holdup = tryToFinish(*note, worker);
  if (!holdup) {
    announced_.erase(exponent);
    return std::nullopt;
  }
  holdup->isOurs = note->workFile.empty() || note->workFile == settings_.workFile;
  if (holdup->isOurs && !holdup->isLock && redirect(exponent)) return deliver(exponent);
  if (user_.stopRequested()) {
    user_.say(fmt::format("Stopped; the result for M{} is safe, and the next start will finish recording it.",
                          exponent));
  } else {
    warnOnce_(holdup->cause);
  }
  return holdup;
}

std::vector<Holdup> Outbox::deliverAll() {
  if (Clock::now() >= proofsAreDue_) {
    proofsAreDue_ = Clock::now() + kBetweenTriesOfProofs;
    publishHeldProofs(user_.sayer(), user_.warner());
  }
  std::vector<Holdup> holdups;
  for (const std::uint64_t exponent : exponentsWith({}, &TestFiles::finishingNote)) {
    try {
      const std::optional<Hold> claim = user_.stopRequested() ? std::nullopt : tryToClaim({}, exponent);
      if (const auto holdup = claim ? deliver(exponent) : std::nullopt) holdups.push_back(*holdup);
    } catch (const std::runtime_error& error) {
      warnOnce_(error.what());
    }
  }
  return holdups;
}

// Only a new result waits for a lock. An older one has been refused before, or may be another queue's.
std::optional<Holdup> Outbox::tryToFinish(const FinishingNote& note, WorkerLink* worker) try {
  const auto deadline = Clock::now() + kLongestWaitForLock;
  const LockWait wait{[&] { return user_.stopRequested() || Clock::now() >= deadline; }, std::ref(warnOnce_)};
  for (const fs::path& file : {note.resultsFile, note.workFile}) {
    if (worker == nullptr && !file.empty() && !tryToLockFile(file)) throw StillLocked(file);
  }
  const fs::path proof = finish({}, note, settings_.kinds, results_, wait, settings_.workFile);
  (worker != nullptr ? *worker : user_).say(handingIn(note, proof));
  for (const Event& event : eventsOf(note, settings_.kinds)) user_.tell(event);
  return std::nullopt;
} catch (const StillLocked& locked) {
  return Holdup{
      .cause = fmt::format("the result for M{} is safe, and will be recorded once {} is no longer locked",
                           note.assignment.exponent, locked.file.string()),
      .isLock = true};
} catch (const ProofLost& error) {
  if (worker != nullptr) throw;  // building it again would end the same way
  user_.warn(fmt::format("{}; it is built again when the test is next run, and the result waits for that",
                         error.what()));
  return std::nullopt;
} catch (const std::runtime_error& error) {
  return Holdup{fmt::format("{}; the result for M{} is safe, and the next start will finish recording it",
                            error.what(), note.assignment.exponent)};
}

// Where the note's results file refuses the result, the user may have named another since.
bool Outbox::redirect(std::uint64_t exponent) try {
  std::optional<FinishingNote> note = readNote({}, exponent);
  if (!note || note->resultsFile == settings_.resultsFile || hasResult(*note, results_)) return false;
  note->aimAt(settings_.resultsFile);
  writeFinishingNote({}, *note);
  return true;
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace culehmer
