// Stage 2 of P−1 in the one loop. It is planned afresh for each engine that it opens, since the memory may
// have changed. So that the loop's count need not change with the plan, an iteration is a fixed share of the
// work: at first, about as much as one of stage 1.
#pragma once

#include <functional>

#include "kinds/pminus1/stage_history.h"

namespace culehmer {

class Stage2 final : public StageHistory, private EngineSource {
 public:
  struct Surroundings {
    EngineSource& engines;
    UserLink& user;
    std::function<Stage2Room(const LengthFloor&, bool countsOnAll)> room;
    std::function<bool()> isCalledOff;  // then it throws Interrupted, without a save
  };

  // `base` is stage 1's residue, and must outlive this.
  Stage2(Pm1Checkpoint start, const PrpTerm& base, Pm1Store* store, Surroundings surroundings)
      : StageHistory(std::move(start), store), base_(base), around_(std::move(surroundings)) {}

  // Throws as TestLoop does.
  void run();

  [[nodiscard]] std::unique_ptr<Stepper> resumeOn(std::unique_ptr<Engine> engine,
                                                  const LoopSettings& settings) override;

 private:
  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override;
  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override;
  bool passOverLast() override { return around_.engines.passOverLast(); }
  void rememberPassedOver() override { around_.engines.rememberPassedOver(); }

  const PrpTerm& base_;
  Surroundings around_;
  Stage2Plan plan_;  // for the engine that was opened last
};

}  // namespace culehmer
