#include "kinds/prp/prp_history.h"

#include <utility>

#include "common/errors.h"
#include "kinds/prp/proof.h"
#include "loop/setback.h"
#include "math/term_seal.h"

namespace culehmer {

PrpHistory::PrpHistory(PrpTerm first, std::uint64_t lastIteration, PrpStores stores)
    : first_(sealed(std::move(first))), lastIteration_(lastIteration), stores_(stores), checked_(load()) {}

PrpCheckpoint PrpHistory::load() const {
  const std::uint64_t origin = low64(first_.value);
  const auto vet = [&](const PrpCheckpoint& checkpoint) {
    if (checkpoint.origin != origin) throw InputError("comes from another start value");
    if (checkpoint.term.iteration > lastIteration_) throw InputError("is past the last iteration");
  };
  auto saved = stores_.checkpoints != nullptr ? stores_.checkpoints->load(vet) : std::vector<PrpCheckpoint>();
  return saved.empty() ? PrpCheckpoint{.term = first_, .origin = origin} : std::move(saved.front());
}

LoopPlan PrpHistory::plan(std::string_view kind) const {
  return {kind,
          prpWorkload(checked_.proofPower),
          checked_.floor,
          {.exponent = checked_.term.exponent, .lastIteration = lastIteration_, .elapsed = checked_.elapsed}};
}

void PrpHistory::saveAfterFault() {
  // If the fault struck the state in the computer's own memory, only the files are left to go back to.
  if (!isIntact(checked_.term)) checked_.term = load().term;
  if (stores_.checkpoints != nullptr) stores_.checkpoints->overwrite(checked_);
}

void PrpHistory::goOnFrom(PrpTerm term) {
  checked_.term = std::move(term);
  stores_.checkpoints->overwrite(checked_);
  stores_.checkpoints->save(checked_);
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
