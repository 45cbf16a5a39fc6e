#include "kinds/prp/prp_stepper.h"

#include <algorithm>
#include <utility>

#include "kinds/prp/gerbicz_sequence.h"
#include "math/proof_layout.h"

namespace culehmer {
namespace {

// What is being fetched of one state. A future that is not valid was not asked for.
struct Fetches {
  std::future<PrpTerm> proofTerm{};
  std::future<std::uint64_t> res64{};
  std::future<PrpTerm> verdict{};
};

std::optional<Sample> accept(PrpHistory& history, Fetches fetches, const Milestone& milestone) {
  if (fetches.proofTerm.valid()) history.keepProofTerm(fetches.proofTerm.get());
  if (fetches.verdict.valid()) history.accept(std::move(fetches.verdict), milestone);
  if (!fetches.res64.valid()) return std::nullopt;
  return Sample{.res64 = fetches.res64.get()};
}

class PrpStepper final : public Stepper {
 public:
  PrpStepper(std::unique_ptr<Engine> engine, PrpHistory& history, const LoopSettings& settings)
      : history_(history),
        sequence_(std::move(engine), history.checked().term, settings),
        termsToCome_(proofPoints(history.checked().term.exponent, history.checked().proofPower)) {
    termsToCome_.erase(termsToCome_.begin(), termsToCome_.upper_bound(sequence_.iteration()));
  }

  [[nodiscard]] std::uint64_t iteration() const override { return sequence_.iteration(); }
  [[nodiscard]] bool canSave() const override { return sequence_.canCheck(); }
  [[nodiscard]] bool wantsSave(const LoopSettings& settings) const override {
    return sequence_.wantsCheck(settings);
  }
  [[nodiscard]] bool wantsHandOver() const override { return termsToCome_.contains(iteration()); }

  RoundOff advance(std::uint64_t until, const LoopSettings& settings) override {
    if (!termsToCome_.empty()) until = std::min(until, termsToCome_.begin()->first);
    return sequence_.advance(until, std::min(settings.nextSave(iteration()), history_.lastIteration()),
                             settings);
  }

  std::future<std::optional<Sample>> handOver(Milestone milestone) override {
    Fetches fetches;
    if (termsToCome_.erase(iteration()) != 0) fetches.proofTerm = sequence_.read();
    if (milestone.sample) fetches.res64 = sequence_.readLow64();
    if (milestone.save) fetches.verdict = sequence_.check(milestone.settings);
    return std::async(std::launch::deferred, accept, std::ref(history_), std::move(fetches),
                      std::move(milestone));
  }

 private:
  PrpHistory& history_;
  GerbiczSequence sequence_;
  std::map<std::uint64_t, unsigned> termsToCome_;  // for the proof, by iteration
};

}  // namespace

std::unique_ptr<Stepper> makePrpStepper(std::unique_ptr<Engine> engine, PrpHistory& history,
                                        const LoopSettings& settings) {
  return std::make_unique<PrpStepper>(std::move(engine), history, settings);
}

}  // namespace culehmer
