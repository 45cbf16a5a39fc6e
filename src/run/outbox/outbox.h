// A worker writes its result in a note and returns. The process's one outbox then carries out every note in
// the folder, its own workers' and those that earlier runs left, as often as it takes.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "run/outbox/finishing_note.h"
#include "run/work_settings.h"
#include "run/worker_link.h"
#include "work/results_index.h"

namespace culehmer {

// A result is safe in its note, but a later step has to wait. Other work can go on.
struct Holdup {
  std::string cause;
  bool isLock = false;  // another program's, which may be waited for without end
  bool isOurs = false;  // the note is of this process's work file, or of none
};

class Outbox {
 public:
  Outbox(const WorkSettings& settings, ResultsIndex& results, WorkerLink& user)
      : settings_(settings), results_(results), user_(user), warnOnce_(user.warner()) {}

  // The note of an exponent that the caller has claimed, if it has one. `worker` has just written it, and is
  // told what to hand in; it is null for a note that is older. Throws UnreadableFile.
  std::optional<Holdup> deliver(std::uint64_t exponent, WorkerLink* worker = nullptr);

  // Every note whose exponent no one has claimed, and the proofs that are held.
  std::vector<Holdup> deliverAll();

 private:
  std::optional<Holdup> tryToFinish(const FinishingNote& note, WorkerLink* worker);
  bool redirect(std::uint64_t exponent);

  const WorkSettings& settings_;
  ResultsIndex& results_;
  WorkerLink& user_;
  WarnOnce warnOnce_;
  std::set<std::uint64_t> announced_;  // the exponents whose results the user has seen, but which still wait
  Clock::time_point proofsAreDue_ = Clock::now();
};

}  // namespace culehmer
