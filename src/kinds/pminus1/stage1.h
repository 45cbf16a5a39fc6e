// Stage 1 of P−1: x = 3^E, by a squaring for each bit of E from the top down, times 3 where the bit is set.
#pragma once

#include "kinds/pminus1/stage_history.h"

namespace culehmer {

class Stage1 final : public StageHistory {
 public:
  // `start` has as many iterations as `power`, which is E, has bits.
  Stage1(Pm1Checkpoint start, SealedResidue power, Pm1Store* store)
      : StageHistory(std::move(start), store), power_(std::move(power)) {}

  // Throws as TestLoop does.
  void run(EngineSource& engines, UserLink& user);

  [[nodiscard]] std::unique_ptr<Stepper> resumeOn(std::unique_ptr<Engine> engine,
                                                  const LoopSettings& settings) override;

 private:
  SealedResidue power_;
};

}  // namespace culehmer
