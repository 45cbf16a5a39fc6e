// Lucas-Lehmer, as the test loop sees it.
#pragma once

#include <memory>

#include "kinds/ll/ll_history.h"
#include "kinds/ll/ll_sequence.h"
#include "loop/stepper.h"

namespace culehmer {

class LlStepper final : public Stepper {
 public:
  LlStepper(std::unique_ptr<Engine> engine, LlHistory& history);

  [[nodiscard]] std::uint64_t iteration() const override { return sequence_.place().iteration; }
  RoundOff advance(std::uint64_t until, const LoopSettings& settings) override;
  [[nodiscard]] bool canSave() const override { return true; }
  [[nodiscard]] bool wantsSave(const LoopSettings& settings) const override;
  [[nodiscard]] bool isAtProofTerm() const override { return false; }
  [[nodiscard]] std::future<std::optional<Sample>> handOver(Milestone milestone) override;

 private:
  LlHistory& history_;
  LlSequence sequence_;
};

}  // namespace culehmer
