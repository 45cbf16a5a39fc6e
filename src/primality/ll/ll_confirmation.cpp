#include "primality/ll/ll_confirmation.h"

#include <utility>

#include "math/mersenne.h"
#include "primality/ll/ll_stepper.h"
#include "primality/loop/setback.h"

namespace culehmer {
namespace {

LlTerm withNextShift(const LlTerm& term) {
  return {.exponent = term.exponent,
          .iteration = term.iteration,
          .shift = (term.shift + 1) % term.exponent,
          .shifted = Mersenne(term.exponent).shifted(term.shifted, 1)};
}

void advance(LlStepper& stepper, std::uint64_t until) {
  if (!isWithin(stepper.advance(until, kRoundOffLimit), kRoundOffLimit)) {
    throw Setback("there was too much round-off while confirming a prime");
  }
}

}  // namespace

Confirmation confirmPrime(std::unique_ptr<Engine> engine, const LlTerm& from, UserLink& user) {
  const std::uint64_t last = lastIteration(from.exponent);
  LlStepper stepper(std::move(engine), withNextShift(from));
  while (stepper.iteration() < last - 1) {
    if (user.stopRequested()) return Confirmation::kStopped;
    advance(stepper, last - 1);
  }
  if (!isRootOfTwo(stepper.read().get())) return Confirmation::kRefuted;
  advance(stepper, last);
  return stepper.read().get().shifted == 0 ? Confirmation::kPrime : Confirmation::kRefuted;
}

}  // namespace culehmer
