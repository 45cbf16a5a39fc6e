// Gets one worker's results, and those that earlier runs left, into the results file, and says what to hand
// in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "run/outbox/finishing.h"
#include "run/queue/worker_link.h"
#include "run/work_settings.h"

namespace culehmer {

// A result is safe in its note, but the disk refuses a later step. Other work can go on.
class ResultStuck : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Recorder {
 public:
  Recorder(const WorkSettings& settings, WorkerLink& user) : settings_(settings), user_(user) {}

  // These need the exponent's claim, and throw ResultStuck.

  // `workTime` is how long this run has spent on the test, all of which would be lost with the result if it
  // `isUnsaved`. False if a stop was requested first.
  [[nodiscard]] bool record(FinishingNote note, Seconds workTime, bool isUnsaved,
                            const std::vector<std::string>& otherKeys);

  struct Leftover {
    bool isStopped = false;
    std::optional<Assignment> recorded{};
  };
  [[nodiscard]] Leftover finishLeftover(std::uint64_t exponent);

  // Likewise for each exponent that no other worker has claimed, and for proofs that are held. What is stuck
  // gets a warning, and is then left alone until `tryAgain`. False if a stop was requested first.
  [[nodiscard]] bool finishLeftovers();
  void tryAgain();

  // Why a result that this worker should have recorded is still stuck, if one is.
  [[nodiscard]] std::optional<std::string> whyStuck() const;

 private:
  struct Stuck {
    std::string cause;
    bool isOurs = false;
    bool isDue = false;
  };

  void writeNote(const FinishingNote& note, Seconds patience);
  bool complete(const FinishingNote& note, Seconds workTime = {},
                const std::vector<std::string>& otherKeys = {});
  std::optional<Recorded> finishUnlessLockedOut(const FinishingNote& note, Seconds workTime,
                                                const std::vector<std::string>& otherKeys);
  bool completeSomewhere(const FinishingNote& note);
  [[nodiscard]] bool isOfThisQueue(const FinishingNote& note) const;
  [[nodiscard]] bool waitsForAnotherQueue(const FinishingNote& note) const;
  void noteStuck(std::uint64_t exponent, const std::string& cause, bool isOurs);
  void takeResultsFile(FinishingNote& note) const;
  void announceIfPrime(const FinishingNote& note);

  const WorkSettings& settings_;
  WorkerLink& user_;
  std::filesystem::path folder_;  // empty: the current one
  std::map<std::uint64_t, Stuck> stuck_;
  std::optional<Clock::time_point> lastTriedProofs_;
};

}  // namespace culehmer
