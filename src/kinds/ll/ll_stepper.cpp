#include "kinds/ll/ll_stepper.h"

#include <algorithm>
#include <utility>

#include "kinds/ll/ll_confirmation.h"

namespace culehmer {
namespace {

std::optional<Sample> accept(LlHistory& history, std::future<LlTerm> pending, const Milestone& milestone) {
  LlCheckpoint state{.term = pending.get(),
                     .length = milestone.length,
                     .floor = milestone.floor,
                     .elapsed = milestone.elapsed};
  const Sample sample{.res64 = res64(state.term), .shift = state.term.shift};
  // The last residue is for the result to show, once it has been checked.
  const bool isLast = state.term.iteration == lastIteration(state.term.exponent);
  history.add(std::move(state), milestone.settings);
  if (milestone.save) history.save(milestone.settings);
  return isLast ? std::nullopt : std::optional(sample);
}

}  // namespace

LlStepper::LlStepper(std::unique_ptr<Engine> engine, LlHistory& history)
    : history_(history), sequence_(std::move(engine), history.latest().term) {}

RoundOff LlStepper::advance(std::uint64_t until, const LoopSettings& settings) {
  const std::uint64_t start = confirmationStart(sequence_.place().exponent);
  return sequence_.advance(iteration() < start ? std::min(until, start) : until, settings.roundOffLimit);
}

bool LlStepper::wantsSave(const LoopSettings& /*settings*/) const {
  return iteration() == confirmationStart(sequence_.place().exponent);
}

std::future<std::optional<Sample>> LlStepper::handOver(Milestone milestone) {
  return std::async(std::launch::deferred, accept, std::ref(history_), sequence_.read(),
                    std::move(milestone));
}

}  // namespace culehmer
