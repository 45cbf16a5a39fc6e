#include "primality/prp/prp_history.h"

#include <utility>

#include "primality/loop/setback.h"
#include "primality/loop/workloads.h"
#include "primality/prp/prp_stepper.h"

namespace culehmer {

PrpHistory::PrpHistory(PrpCheckpoint from, std::uint64_t lastIteration, PrpStores stores)
    : checked_(std::move(from)), lastIteration_(lastIteration), stores_(stores) {}

LoopPlan PrpHistory::plan(WorkType type) const {
  return {.type = type,
          .exponent = checked_.term.exponent,
          .lastIteration = lastIteration_,
          .workload = prpWorkload(checked_.proofPower),
          .floor = checked_.floor,
          .elapsed = checked_.elapsed};
}

std::unique_ptr<Stepper> PrpHistory::resumeOn(std::unique_ptr<Engine> engine, const LoopSettings& settings) {
  return std::make_unique<PrpStepper>(std::move(engine), *this, lastIteration_, settings);
}

void PrpHistory::saveAfterFault() {
  if (stores_.checkpoints != nullptr) stores_.checkpoints->overwrite(checked_);
}

void PrpHistory::accept(std::future<PrpTerm> verdict, const Milestone& milestone) {
  try {
    checked_.term = verdict.get();
  } catch (const Setback&) {
    ++checked_.errors.gerbicz;
    throw;
  }
  checked_.floor = milestone.floor;
  checked_.elapsed = milestone.elapsed;
  if (stores_.proof != nullptr) {
    stores_.proof->flush();
    checked_.proofPower = stores_.proof->power();
  }
  if (stores_.checkpoints == nullptr) return;
  stores_.checkpoints->save(checked_);
  if (milestone.settings.keepAllCheckpoints)
    stores_.checkpoints->saveCopy(checked_, milestone.settings.saveFolder);
}

}  // namespace culehmer
