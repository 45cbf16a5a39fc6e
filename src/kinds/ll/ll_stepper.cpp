// Lucas-Lehmer, as the test loop sees it.
#include <algorithm>
#include <utility>

#include "kinds/ll/ll_history.h"
#include "loop/batch_sizer.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

constexpr Register kTerm = 0;

std::optional<Sample> accept(LlHistory& history, const Place& place, std::future<SealedResidue> pending,
                             const Milestone& milestone) {
  SealedResidue residue = pending.get();
  LlCheckpoint state{.term = {place.exponent, place.iteration, place.shift, std::move(residue.value),
                              place.sealWith(residue.seal)},
                     .length = milestone.length,
                     .floor = milestone.floor,
                     .elapsed = milestone.elapsed};
  const Sample sample{.res64 = res64(state.term), .shift = state.term.shift};
  // The last residue is for the result to show, once it has been checked.
  const bool isLast = state.term.iteration == lastIteration(state.term.exponent);
  history.add(std::move(state), milestone.settings, milestone.save);
  return isLast ? std::nullopt : std::optional(sample);
}

class LlStepper final : public Stepper {
 public:
  LlStepper(std::unique_ptr<Engine> engine, LlHistory& history, const LlTerm& from)
      : engine_(std::move(engine)), history_(history), place_(from.exponent, from.iteration, from.shift) {
    engine_->write(kTerm, from.shifted);
    // Only now, when the engine and the place have begun checksums of their own, so that the chains overlap.
    requireIntact(from);
  }

  [[nodiscard]] std::uint64_t iteration() const override { return place_.iteration; }

  RoundOff advance(std::uint64_t until, const LoopSettings& settings) override {
    if (iteration() < confirmationStart(place_.exponent))
      until = std::min(until, confirmationStart(place_.exponent));
    const std::uint64_t count = std::min(batches_.size(), until - iteration());
    const RoundOff roundOff =
        batches_.run(count, settings, [&] { return engine_->squareMinusTwo(kTerm, count, place_.shift); });
    place_.advance(count);
    return roundOff;
  }

  [[nodiscard]] bool wantsSave(const LoopSettings& /*settings*/) const override {
    return iteration() == confirmationStart(place_.exponent);
  }

  std::future<std::optional<Sample>> handOver(Milestone milestone) override {
    return std::async(std::launch::deferred, accept, std::ref(history_), place_, engine_->readSealed(kTerm),
                      std::move(milestone));
  }

 private:
  std::unique_ptr<Engine> engine_;
  LlHistory& history_;
  Place place_;
  BatchSizer batches_;
};

}  // namespace

std::unique_ptr<Stepper> LlHistory::resumeOn(std::unique_ptr<Engine> engine,
                                             const LoopSettings& /*settings*/) {
  return std::make_unique<LlStepper>(std::move(engine), *this, latest_->term);
}

}  // namespace culehmer
