#include "kinds/ll/ll_sequence.h"

#include <algorithm>
#include <utility>

#include "loop/setback.h"

namespace culehmer {
namespace {

constexpr Register kTerm = 0;

LlTerm termAt(const Place& place, std::future<SealedResidue> pending) {
  SealedResidue residue = pending.get();
  return {.exponent = place.exponent,
          .iteration = place.iteration,
          .shift = place.shift,
          .shifted = std::move(residue.value),
          .seal = place.sealWith(residue.seal)};
}

}  // namespace

LlSequence::LlSequence(std::unique_ptr<Engine> engine, const LlTerm& from)
    : engine_(std::move(engine)), place_(from.exponent, from.iteration, from.shift) {
  engine_->write(kTerm, from.shifted);
  // Only now, when the engine and the place have begun checksums of their own, so that the chains overlap.
  requireIntact(from);
}

RoundOff LlSequence::advance(std::uint64_t until, double roundOffLimit) {
  const std::uint64_t count = std::min(batches_.size(), until - place_.iteration);
  const auto began = Clock::now();
  const RoundOff roundOff = requireSound(engine_->squareMinusTwo(kTerm, count, place_.shift), roundOffLimit);
  batches_.record(count, Clock::now() - began);
  place_.advance(count);
  return roundOff;
}

std::future<LlTerm> LlSequence::read() {
  return std::async(std::launch::deferred, termAt, place_, engine_->readSealed(kTerm));
}

}  // namespace culehmer
