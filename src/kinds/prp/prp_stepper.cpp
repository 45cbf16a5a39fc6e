#include "kinds/prp/prp_stepper.h"

#include <algorithm>
#include <limits>
#include <utility>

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

}  // namespace

PrpStepper::PrpStepper(std::unique_ptr<Engine> engine, PrpHistory& history, std::uint64_t lastIteration,
                       const LoopSettings& settings)
    : history_(history),
      lastIteration_(lastIteration),
      proofPoints_(proofPoints(history.checked().term.exponent, history.checked().proofPower)),
      sequence_(std::move(engine), history.checked().term, settings),
      nextProofTerm_(proofTermAfter(sequence_.iteration())) {}

RoundOff PrpStepper::advance(std::uint64_t until, const LoopSettings& settings) {
  const std::uint64_t checkBy = std::min(settings.nextSave(iteration()), lastIteration_);
  return sequence_.advance(std::min(until, nextProofTerm_), checkBy, settings);
}

std::future<std::optional<Sample>> PrpStepper::handOver(Milestone milestone) {
  Fetches fetches;
  if (isAtProofTerm()) {
    fetches.proofTerm = sequence_.read();
    nextProofTerm_ = proofTermAfter(iteration());
  }
  if (milestone.sample) fetches.res64 = sequence_.readLow64();
  if (milestone.save) fetches.verdict = sequence_.check(milestone.settings);
  return std::async(std::launch::deferred, accept, std::ref(history_), std::move(fetches),
                    std::move(milestone));
}

std::uint64_t PrpStepper::proofTermAfter(std::uint64_t iteration) const {
  const auto point = proofPoints_.upper_bound(iteration);
  return point == proofPoints_.end() ? std::numeric_limits<std::uint64_t>::max() : point->first;
}

}  // namespace culehmer
