#include "kinds/pminus1/stage2.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/errors.h"
#include "kinds/pminus1/card_memory.h"
#include "kinds/pminus1/sweeper.h"
#include "loop/batch_sizer.h"

namespace culehmer {
namespace {

constexpr Register kDoor = 0;  // to and from the spectra

class Stage2Stepper final : public Stepper {
 public:
  Stage2Stepper(std::unique_ptr<Engine> engine, std::unique_ptr<Spectra> spectra, const Stage2Plan& plan,
                StageHistory& history, const Stage2::Surroundings& around)
      : engine_(std::move(engine)),
        spectra_(std::move(spectra)),
        plan_(plan),
        sweeper_(*spectra_, plan),
        history_(history),
        around_(around),
        first_(history.lastGoodIteration()),
        last_(history.good().iterations),
        place_(history.good().term.exponent, first_) {}

  void setUp(const LoopSettings& settings) {
    const auto pause = [&] {
      requireSound(spectra_->finish(), settings.roundOffLimit);
      if (around_.user.stopRequested() || around_.isCalledOff()) throw Interrupted();
    };
    sweeper_.setUp(pause);
    pause();
  }

  [[nodiscard]] std::uint64_t iteration() const override { return place_.iteration; }

  RoundOff advance(std::uint64_t until, const LoopSettings& settings) override {
    if (around_.isCalledOff()) throw Interrupted();
    const std::uint64_t count = std::min(batches_.size(), until - iteration());
    const RoundOff roundOff = batches_.run(count, settings, [&] {
      for (const std::uint64_t due = valuesAt(iteration() + count); sweeper_.valuesTaken() < due;)
        sweeper_.takeValue();
      return spectra_->finish();
    });
    place_.advance(count);
    // The loop takes each product for an iteration.
    const auto iterations = static_cast<double>(count);
    const double meanSquare = roundOff.mean() * roundOff.mean() + roundOff.deviation() * roundOff.deviation();
    return {roundOff.max, roundOff.mean() * iterations, meanSquare * iterations, count};
  }

  [[nodiscard]] bool wantsSave(const LoopSettings& /*settings*/) const override { return false; }

  std::future<std::optional<Sample>> handOver(Milestone milestone) override {
    spectra_->store(kDoor, Sweeper::kProduct);
    requireSound(spectra_->finish(), milestone.settings.roundOffLimit);
    return history_.accept(engine_->readSealed(kDoor), place_, plan_.coverageAfter(sweeper_.valuesTaken()),
                           std::move(milestone));
  }

 private:
  // The last value comes with the last iteration and no sooner, so that a state before it has work left.
  [[nodiscard]] std::uint64_t valuesAt(std::uint64_t at) const {
    if (at == last_) return plan_.values;
    const double share = static_cast<double>(at - first_) / static_cast<double>(last_ - first_);
    return std::min(plan_.values - 1, static_cast<std::uint64_t>(share * static_cast<double>(plan_.values)));
  }

  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Spectra> spectra_;
  Stage2Plan plan_;
  Sweeper sweeper_;
  StageHistory& history_;
  const Stage2::Surroundings& around_;
  std::uint64_t first_;
  std::uint64_t last_;
  Place place_;
  BatchSizer batches_;
};

}  // namespace

void Stage2::run() { runLoop(stage2Workload(1), *this, around_.user); }

std::unique_ptr<Stepper> Stage2::resumeOn(std::unique_ptr<Engine> engine, const LoopSettings& settings) {
  requireChecks(*engine);
  std::unique_ptr<Spectra> spectra = engine->openSpectra(plan_.spectra());
  around_.user.say(
      fmt::format("Stage 2 goes from {} to {} in strides of {}, and keeps {} residues in memory.",
                  plan_.start.to, good().bounds.b2, plan_.stride, plan_.spectra()));
  writeSealed(*engine, kDoor, good().term);
  spectra->load(Sweeper::kProduct, kDoor);
  writeSealed(*engine, kDoor, base_);
  spectra->load(Sweeper::kBase, kDoor);
  auto stepper =
      std::make_unique<Stage2Stepper>(std::move(engine), std::move(spectra), plan_, *this, around_);
  stepper->setUp(settings);
  return stepper;
}

std::unique_ptr<Engine> Stage2::open(std::uint64_t exponent, const LengthFloor& floor,
                                     Workload /*workload*/) {
  const auto planFor = [&](bool allMemory) {
    return planStage2(good().coverage, good().bounds, around_.room(floor, allMemory));
  };
  const std::optional<Stage2Plan> plan = planFor(false);
  if (!plan && planFor(true)) throw CardBusy("too little of the card's memory is free for stage 2");
  if (!plan)
    throw UnfitWork(fmt::format("the card has too little memory for the rest of stage 2 of M{}", exponent));
  plan_ = *plan;
  return around_.engines.open(exponent, floor, stage2Workload(plan_.degree));
}

std::unique_ptr<Engine> Stage2::openOther(std::uint64_t exponent, std::string_view first) {
  return around_.engines.openOther(exponent, first);
}

}  // namespace culehmer
