#include "kinds/ll/ll_confirmation.h"

#include <utility>

#include "kinds/ll/ll_sequence.h"
#include "loop/setback.h"
#include "math/mersenne.h"

namespace culehmer {
namespace {

LlTerm withNextShift(const LlTerm& term) {
  return {.exponent = term.exponent,
          .iteration = term.iteration,
          .shift = (term.shift + 1) % term.exponent,
          .shifted = Mersenne(term.exponent).shifted(term.shifted, 1)};
}

// The engine is not the test's own, so its round-off says nothing about the test's length.
void advance(LlSequence& sequence, std::uint64_t until) {
  try {
    sequence.advance(until, kRoundOffLimit);
  } catch (const TooMuchRoundOff&) {
    throw Setback("there was too much round-off while confirming a prime");
  }
}

}  // namespace

std::optional<Confirmation> confirmPrime(std::unique_ptr<Engine> engine, const LlTerm& from, UserLink& user) {
  const std::uint64_t last = lastIteration(from.exponent);
  LlSequence sequence(std::move(engine), withNextShift(from));
  while (sequence.place().iteration < last - 1) {
    if (user.stopRequested()) return std::nullopt;
    advance(sequence, last - 1);
  }
  if (!isRootOfTwo(sequence.read().get())) return Confirmation::kRefuted;
  advance(sequence, last);
  return sequence.read().get().shifted == 0 ? Confirmation::kPrime : Confirmation::kRefuted;
}

}  // namespace culehmer
