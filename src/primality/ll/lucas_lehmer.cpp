#include "primality/ll/lucas_lehmer.h"

#include <fmt/core.h>

#include <utility>

#include "primality/ll/ll_confirmation.h"
#include "primality/ll/ll_history.h"
#include "primality/ll/ll_loop.h"

namespace culehmer {
namespace {

// False if a stop was requested. Throws Setback if the zero does not hold.
bool confirmZero(LlHistory& history, LlLoop& loop, EngineSource& engines, UserLink& user) {
  const Checkpoint* const from = history.beforeLastStretch();
  if (from == nullptr) history.rejectLastStretch("a checkpoint so near the end cannot show a prime");

  std::unique_ptr<Engine> engine = engines.openOther(from->term.exponent, loop.meter().statistics().engine);
  if (!engine) engine = loop.openEngine();
  user.say(fmt::format("The last residue is zero. Repeating from iteration {} on the {} engine.",
                       from->term.iteration, engine->name()));
  const Confirmation confirmation = confirmPrime(std::move(engine), from->term, user);
  if (confirmation == Confirmation::kRefuted) {
    history.errors().becameZero = true;
    history.rejectLastStretch("the final zero did not come again when the last stretch was repeated");
  }
  return confirmation == Confirmation::kPrime;
}

}  // namespace

std::optional<FinishedTest> runLlTest(const LlStart& start, CheckpointStore& store, EngineSource& engines,
                                      UserLink& user) {
  // The theorem is about odd exponents; 2^2 − 1 is 3.
  if (start.exponent == 2) return FinishedTest{.result = {.exponent = 2, .isPrime = true}};

  LlHistory history(firstTerm(start.exponent, start.shift), &store, user);
  LlLoop loop(history, lastIteration(start.exponent), engines, user);
  const auto isZero = [&] { return history.latest().term.shifted == 0; };
  const bool finished = loop.run(
      [&] { return history.checkLatest() && (!isZero() || confirmZero(history, loop, engines, user)); });
  if (!finished) return std::nullopt;

  const LlTerm& last = history.latest().term;
  return FinishedTest{.result = {.exponent = start.exponent,
                                 .isPrime = isZero(),
                                 .res64 = res64(last),
                                 .shift = last.shift,
                                 .length = loop.meter().statistics().length,
                                 .errors = history.errors()},
                      .elapsed = loop.meter().elapsed()};
}

std::optional<FinishedTrial> runLlTrial(const LlStart& start, std::uint64_t iterations, EngineSource& engines,
                                        UserLink& user) {
  LlHistory history(firstTerm(start.exponent, start.shift), nullptr, user);
  LlLoop loop(history, iterations, engines, user);
  if (!loop.run([] { return true; })) return std::nullopt;
  return FinishedTrial{.res64 = res64(history.latest().term),
                       .statistics = loop.meter().statistics(),
                       .errors = history.errors()};
}

}  // namespace culehmer
