// What the test loop needs of a kind of test: a stepper, which moves along its sequence on an engine, and a
// history, which checks and keeps the states that the stepper hands over.
#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <optional>

#include "common/error_counts.h"
#include "engine/engine.h"
#include "loop/user_link.h"

namespace culehmer {

// What the loop wants of the present state, and what a checkpoint says besides the term.
struct Milestone {
  bool sample = false;  // the user is to see its residue
  bool save = false;
  LoopSettings settings;
  std::uint64_t length = 0;
  LengthFloor floor;
  Seconds elapsed{};
};

struct Sample {
  std::uint64_t res64 = 0;
  std::uint64_t shift = 0;
};

// A failed check throws Setback or ChecksumFailure, after which the stepper is of no more use.
class Stepper {
 public:
  Stepper() = default;
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  [[nodiscard]] virtual std::uint64_t iteration() const = 0;

  // Runs one batch, to `until` at the furthest.
  virtual RoundOff advance(std::uint64_t until, const LoopSettings& settings) = 0;

  // Whether the present state can be checked and saved, and whether the test has its own reason to.
  [[nodiscard]] virtual bool canSave() const { return true; }
  [[nodiscard]] virtual bool wantsSave(const LoopSettings& settings) const = 0;

  // Whether the present state must be handed over even if the loop wants nothing of it.
  [[nodiscard]] virtual bool wantsHandOver() const { return false; }

  // Starts to fetch the present state. The future's `get` does all that takes time in proportion to the
  // exponent: it checks the state, gives it to the history, and returns the sample, if there is one to show.
  [[nodiscard]] virtual std::future<std::optional<Sample>> handOver(Milestone milestone) = 0;
};

// One thread at a time may use a history: the loop's second thread, while a hand-over is under way.
class History {
 public:
  History() = default;
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  virtual ~History() = default;

  [[nodiscard]] virtual std::uint64_t lastGoodIteration() const = 0;
  [[nodiscard]] virtual ErrorCounts& errors() = 0;

  // A stepper at the last good state.
  [[nodiscard]] virtual std::unique_ptr<Stepper> resumeOn(std::unique_ptr<Engine> engine,
                                                          const LoopSettings& settings) = 0;

  // Puts on disk what a fault has changed: the state to go on from, and the error counts.
  virtual void saveAfterFault() = 0;
};

}  // namespace culehmer
