#include "kinds/pminus1/stage_history.h"

#include <fmt/format.h>

#include <utility>

#include "common/errors.h"

namespace culehmer {

// If the fault struck the state in the computer's own memory, the next start goes on from the files.
void StageHistory::saveAfterFault() {
  requireIntact(good_.term);
  if (store_ != nullptr) store_->overwrite(good_);
}

std::future<std::optional<Sample>> StageHistory::accept(std::future<SealedResidue> residue,
                                                        const Place& place, const Coverage& coverage,
                                                        Milestone milestone, std::function<void()> check) {
  return std::async(
      std::launch::deferred, [this, residue = std::move(residue), place, coverage,
                              milestone = std::move(milestone), check = std::move(check)]() mutable {
        SealedResidue read = residue.get();
        PrpTerm term{place.exponent, place.iteration, std::move(read.value), place.sealWith(read.seal)};
        requireIntact(term);
        check();
        good_.term = std::move(term);
        good_.coverage = coverage;
        good_.length = milestone.length;
        good_.floor = milestone.floor;
        good_.elapsed = milestone.elapsed;
        if (milestone.save && store_ != nullptr) {
          store_->save(good_);
          if (milestone.settings.keepAllCheckpoints) store_->saveCopy(good_, milestone.settings.saveFolder);
        }
        return std::optional(Sample{.res64 = res64(good_.term)});
      });
}

void StageHistory::runLoop(Workload workload, EngineSource& engines, UserLink& user) {
  if (good_.term.iteration == good_.iterations) return;
  const Progress work{.exponent = good_.term.exponent,
                      .lastIteration = good_.iterations,
                      .elapsed = good_.elapsed,
                      .stage = good_.stage,
                      .iterationsAfter = good_.iterationsAfter};
  TestLoop({good_.stage == 1 ? "P-1 stage 1" : "P-1 stage 2", workload, good_.floor, work}, *this, engines,
           user)
      .run([] {});
}

void StageHistory::requireChecks(const Engine& engine) {
  if (engine.length() != 0 && !engine.hasChecksums())
    throw UnfitWork(fmt::format("the {} engine cannot check the products of P-1", engine.name()));
}

// The seal is tested only once the engine has begun checksums of its own, so that the two overlap.
void StageHistory::writeSealed(Engine& engine, Register to, const PrpTerm& term) {
  engine.write(to, term.value);
  requireIntact(term);
}

}  // namespace culehmer
