// The last good state of either stage of P−1. Every state that an engine hands over has passed its checksums.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "kinds/pminus1/pm1_checkpoint.h"
#include "loop/test_loop.h"
#include "math/term_seal.h"

namespace culehmer {

class StageHistory : public History {
 public:
  // With no store, no file is touched.
  StageHistory(Pm1Checkpoint start, Pm1Store* store) : good_(std::move(start)), store_(store) {}

  [[nodiscard]] const Pm1Checkpoint& good() const { return good_; }

  [[nodiscard]] std::uint64_t lastGoodIteration() const override { return good_.term.iteration; }
  [[nodiscard]] ErrorCounts& errors() override { return good_.errors; }
  void saveAfterFault() override;

  // For Stepper::handOver. `check` throws ChecksumFailure if anything else that the state rests on has
  // changed.
  [[nodiscard]] std::future<std::optional<Sample>> accept(
      std::future<SealedResidue> residue, const Place& place, const Coverage& coverage, Milestone milestone,
      std::function<void()> check = [] {});

 protected:
  // Brings it to its last iteration.
  void runLoop(Workload workload, EngineSource& engines, UserLink& user);

  // Nobody can check a "no factor" afterwards, so this throws UnfitWork unless the engine is exact or
  // checked.
  static void requireChecks(const Engine& engine);

  // Throws ChecksumFailure if the term has changed in the computer's own memory.
  static void writeSealed(Engine& engine, Register to, const PrpTerm& term);

 private:
  Pm1Checkpoint good_;
  Pm1Store* store_;
};

}  // namespace culehmer
