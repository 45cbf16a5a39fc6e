// The last state of a PRP test or a certification to pass the Gerbicz-Li check, and the files that keep it.
#pragma once

#include <cstdint>
#include <future>
#include <memory>

#include "kinds/prp/proof_store.h"
#include "kinds/prp/prp_checkpoint.h"
#include "loop/stepper.h"
#include "loop/test_loop.h"

namespace culehmer {

// A trial has neither of these, and a certification has no proof.
struct PrpStores {
  PrpStore* checkpoints = nullptr;
  ProofStore* proof = nullptr;
};

class PrpHistory final : public History {
 public:
  // Resumes from the newest checkpoint on the way from `first` to `lastIteration`, or else from `first`.
  PrpHistory(PrpTerm first, std::uint64_t lastIteration, PrpStores stores);

  [[nodiscard]] LoopPlan plan(std::string_view kind) const;

  [[nodiscard]] std::uint64_t lastGoodIteration() const override { return checked_.term.iteration; }
  [[nodiscard]] ErrorCounts& errors() override { return checked_.errors; }
  [[nodiscard]] std::unique_ptr<Stepper> resumeOn(std::unique_ptr<Engine> engine,
                                                  const LoopSettings& settings) override;
  void saveAfterFault() override;

  [[nodiscard]] std::uint64_t lastIteration() const { return lastIteration_; }

  // With all the errors so far.
  [[nodiscard]] const PrpCheckpoint& checked() const { return checked_; }

  void setProofPower(unsigned power) { checked_.proofPower = power; }

  // For a term that is known to be right, where the checkpoints are lost or wrong. It replaces both.
  void goOnFrom(PrpTerm term);

  // It is saved unchecked. If it is wrong, the test comes this way again and replaces it.
  void keepProofTerm(const PrpTerm& term) const { stores_.proof->save(term); }

  // Saves the term if it passes its check, and else counts the failure and throws Setback.
  void accept(std::future<PrpTerm> verdict, const Milestone& milestone);

 private:
  [[nodiscard]] PrpCheckpoint load() const;

  PrpTerm first_;
  std::uint64_t lastIteration_;
  PrpStores stores_;
  PrpCheckpoint checked_;
};

}  // namespace culehmer
