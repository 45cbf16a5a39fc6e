// A PRP test or a certification, as the test loop sees it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "kinds/prp/gerbicz_sequence.h"
#include "kinds/prp/prp_history.h"
#include "loop/stepper.h"

namespace culehmer {

class PrpStepper final : public Stepper {
 public:
  PrpStepper(std::unique_ptr<Engine> engine, PrpHistory& history, std::uint64_t lastIteration,
             const LoopSettings& settings);

  [[nodiscard]] std::uint64_t iteration() const override { return sequence_.iteration(); }
  RoundOff advance(std::uint64_t until, const LoopSettings& settings) override;
  [[nodiscard]] bool canSave() const override { return sequence_.canCheck(); }
  [[nodiscard]] bool wantsSave(const LoopSettings& settings) const override {
    return sequence_.wantsCheck(settings);
  }
  [[nodiscard]] bool isAtProofTerm() const override { return nextProofTerm_ == iteration(); }
  [[nodiscard]] std::future<std::optional<Sample>> handOver(Milestone milestone) override;

 private:
  [[nodiscard]] std::uint64_t proofTermAfter(std::uint64_t iteration) const;

  PrpHistory& history_;
  std::uint64_t lastIteration_;
  std::map<std::uint64_t, unsigned> proofPoints_;
  GerbiczSequence sequence_;
  std::uint64_t nextProofTerm_;  // the first that has not been handed over
};

}  // namespace culehmer
