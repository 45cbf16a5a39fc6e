#include "kinds/ll/lucas_lehmer.h"

#include <fmt/format.h>

#include <algorithm>

#include "kinds/ll/ll_history.h"
#include "loop/setback.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

LoopPlan planFor(const LlHistory& history, std::uint64_t lastIteration, UserLink& user) {
  const LlCheckpoint& from = history.latest();
  return {kLlName,
          llWorkload(user.loopSettings().checksums),
          from.floor,
          {.exponent = from.term.exponent, .lastIteration = lastIteration, .elapsed = from.elapsed}};
}

// The seal is tested after the term has been read, so that it vouches for what was read.
LlResult findingIn(const LlTerm& term) {
  const LlResult finding{
      .exponent = term.exponent, .isPrime = term.shifted == 0, .res64 = res64(term), .shift = term.shift};
  requireIntact(term);
  return finding;
}

// Runs from `from` to the end with another shift. A prime must pass through ±2^((p + 1) / 2) to zero.
bool endsAsAPrime(Engine& engine, const LlTerm& from, UserLink& user) try {
  constexpr Register kRepeated = 0;
  constexpr std::uint64_t kBetweenLooksForAStop = 2;  // the engine may be the CPU
  const Mersenne ring(from.exponent);
  LlTerm term{from.exponent, from.iteration, (from.shift + 1) % from.exponent, ring.shifted(from.shifted, 1)};
  const auto advance = [&](std::uint64_t count) {
    requireSound(engine.squareMinusTwo(kRepeated, count, term.shift), kRoundOffLimit);
    term.iteration += count;
    term.shift = ring.shiftAfter(term.shift, count);
  };
  engine.write(kRepeated, term.shifted);
  for (const std::uint64_t end = lastIteration(from.exponent) - 1; term.iteration < end;) {
    user.heedStop();
    advance(std::min(kBetweenLooksForAStop, end - term.iteration));
  }
  term.shifted = engine.read(kRepeated).get();
  if (!isRootOfTwo(term)) return false;
  advance(1);
  return engine.read(kRepeated).get() == 0;
} catch (const TooMuchRoundOff&) {
  // The engine is not the test's own, so its round-off says nothing about the test's length.
  throw Setback("there was too much round-off while confirming a prime");
}

// Throws Setback if the zero does not hold.
void confirmZero(LlHistory& history, TestLoop& loop, EngineSource& engines, UserLink& user) {
  const LlCheckpoint* const from = history.confirmationState();
  if (from == nullptr) history.rejectEnding("a checkpoint so near the end cannot show a prime");

  std::unique_ptr<Engine> engine = engines.openOther(from->term.exponent, loop.statistics().engine);
  if (!engine) engine = loop.openEngine();
  user.say(fmt::format("The last residue is zero. Repeating from iteration {} on the {} engine.",
                       from->term.iteration, engine->name()));
  if (endsAsAPrime(*engine, from->term, user)) return;
  history.errors().becameZero = true;
  history.rejectEnding("the final zero did not come again when the last iterations were repeated");
}

}  // namespace

LlResult runLlTest(const LlStart& start, LlStore& store, EngineSource& engines, UserLink& user) {
  // The theorem is about odd exponents; 2^2 − 1 is 3.
  if (start.exponent == 2) return {.exponent = 2, .isPrime = true};

  LlHistory history(start.exponent, start.shift, &store, user);
  TestLoop loop(planFor(history, lastIteration(start.exponent), user), history, engines, user);
  LlResult result;
  result.ran = loop.run([&] {
    result = findingIn(history.latest().term);
    history.checkLatest();
    if (result.isPrime) confirmZero(history, loop, engines, user);
  });
  return result;
}

FinishedTrial runLlTrial(const LlStart& start, std::uint64_t iterations, EngineSource& engines,
                         UserLink& user) {
  LlHistory history(start.exponent, start.shift, nullptr, user);
  TestLoop loop(planFor(history, iterations, user), history, engines, user);
  std::uint64_t res64 = 0;
  loop.run([&] { res64 = findingIn(history.latest().term).res64; });
  return {res64, loop.statistics(), history.errors()};
}

}  // namespace culehmer
