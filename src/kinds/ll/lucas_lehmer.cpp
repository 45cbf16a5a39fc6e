#include "kinds/ll/lucas_lehmer.h"

#include <fmt/format.h>

#include <utility>

#include "kinds/ll/ll_confirmation.h"
#include "kinds/ll/ll_history.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

LoopPlan planFor(const LlHistory& history, std::uint64_t lastIteration, UserLink& user) {
  const LlCheckpoint& from = history.latest();
  return {.kind = kLlName,
          .exponent = from.term.exponent,
          .lastIteration = lastIteration,
          .workload = llWorkload(user.loopSettings().checksums),
          .floor = from.floor,
          .elapsed = from.elapsed};
}

// The seal is tested after the term has been read, so that it vouches for what was read.
LlResult findingIn(const LlTerm& term) {
  const LlResult finding{
      .exponent = term.exponent, .isPrime = term.shifted == 0, .res64 = res64(term), .shift = term.shift};
  requireIntact(term);
  return finding;
}

// False if a stop was requested. Throws Setback if the zero does not hold.
bool confirmZero(LlHistory& history, TestLoop& loop, EngineSource& engines, UserLink& user) {
  const LlCheckpoint* const from = history.confirmationState();
  if (from == nullptr) history.rejectEnding("a checkpoint so near the end cannot show a prime");

  std::unique_ptr<Engine> engine = engines.openOther(from->term.exponent, loop.meter().statistics().engine);
  if (!engine) engine = loop.openEngine();
  user.say(fmt::format("The last residue is zero. Repeating from iteration {} on the {} engine.",
                       from->term.iteration, engine->name()));
  const std::optional<Confirmation> confirmation = confirmPrime(*engine, from->term, user);
  if (confirmation == Confirmation::kRefuted) {
    history.errors().becameZero = true;
    history.rejectEnding("the final zero did not come again when the last iterations were repeated");
  }
  return confirmation == Confirmation::kPrime;
}

}  // namespace

std::optional<FinishedTest> runLlTest(const LlStart& start, LlStore& store, EngineSource& engines,
                                      UserLink& user) {
  // The theorem is about odd exponents; 2^2 − 1 is 3.
  if (start.exponent == 2) return FinishedTest{.result = {.exponent = 2, .isPrime = true}};

  LlHistory history(start.exponent, start.shift, &store, user);
  TestLoop loop(planFor(history, lastIteration(start.exponent), user), history, engines, user);
  LlResult result;
  const auto conclude = [&] {
    result = findingIn(history.latest().term);
    return history.checkLatest() && (!result.isPrime || confirmZero(history, loop, engines, user));
  };
  if (!loop.run(conclude)) return std::nullopt;
  return loop.finished(result);
}

std::optional<FinishedTrial> runLlTrial(const LlStart& start, std::uint64_t iterations, EngineSource& engines,
                                        UserLink& user) {
  LlHistory history(start.exponent, start.shift, nullptr, user);
  TestLoop loop(planFor(history, iterations, user), history, engines, user);
  return loop.runTrial([&] { return findingIn(history.latest().term).res64; });
}

}  // namespace culehmer
