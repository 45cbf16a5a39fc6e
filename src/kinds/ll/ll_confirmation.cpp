#include "kinds/ll/ll_confirmation.h"

#include <algorithm>

#include "loop/setback.h"

namespace culehmer {

std::optional<Confirmation> confirmPrime(Engine& engine, const LlTerm& from, UserLink& user) try {
  constexpr Register kTerm = 0;
  constexpr std::uint64_t kBetweenLooksForAStop = 2;  // the engine may be the CPU
  const Mersenne ring(from.exponent);
  LlTerm term{from.exponent, from.iteration, (from.shift + 1) % from.exponent, ring.shifted(from.shifted, 1)};
  const auto advance = [&](std::uint64_t count) {
    requireSound(engine.squareMinusTwo(kTerm, count, term.shift), kRoundOffLimit);
    term.iteration += count;
    term.shift = ring.shiftAfter(term.shift, count);
  };
  engine.write(kTerm, term.shifted);
  for (const std::uint64_t end = lastIteration(from.exponent) - 1; term.iteration < end;) {
    if (user.stopRequested()) return std::nullopt;
    advance(std::min(kBetweenLooksForAStop, end - term.iteration));
  }
  term.shifted = engine.read(kTerm).get();
  if (!isRootOfTwo(term)) return Confirmation::kRefuted;
  advance(1);
  return engine.read(kTerm).get() == 0 ? Confirmation::kPrime : Confirmation::kRefuted;
} catch (const TooMuchRoundOff&) {
  // The engine is not the test's own, so its round-off says nothing about the test's length.
  throw Setback("there was too much round-off while confirming a prime");
}

}  // namespace culehmer
