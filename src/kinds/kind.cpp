#include "kinds/kind.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/clock_time.h"
#include "common/errors.h"
#include "common/identity.h"
#include "common/text.h"
#include "kinds/built_in.h"

namespace culehmer {

Kinds builtInKinds() { return {&llKind(), &prpKind(), &certKind()}; }

const Kind& kindNamed(const Kinds& kinds, std::string_view worktype) {
  for (const Kind* kind : kinds) {
    if (kind->traits().worktype == worktype) return *kind;
  }
  throw InputError("there is no kind of work called " + inQuotes(worktype));
}

Grammar grammarOf(const Kinds& kinds) {
  Grammar grammar;
  for (const Kind* kind : kinds) {
    const auto parse = [kind](std::string_view fields) { return kind->parse(fields); };
    for (const std::string_view keyword : kind->traits().keywords)
      grammar.push_back({keyword, kind->traits().priority, parse});
  }
  return grammar;
}

TextVerdicts textVerdictsOf(const Kinds& kinds) {
  TextVerdicts all;
  for (const Kind* kind : kinds) std::ranges::copy(kind->traits().textVerdicts, std::back_inserter(all));
  return all;
}

std::optional<FinishedTrial> Kind::runTrial(const Job& /*job*/, std::uint64_t /*iterations*/) const {
  throw InputError(fmt::format("there is no trial of {}", traits_.name));
}

std::string Kind::howItRan(std::uint64_t length, Seconds elapsed, const ErrorCounts& errors) {
  const std::string faults = errors.faults() == 0 ? "" : errors.asSuffix() + ". " + errors.meaning();
  return fmt::format("{}K, {}, estimated total time = {}{}", length / 1024, kNameAndVersion,
                     clockTime(elapsed), faults);
}

void Kind::mentionPMinus1(const Job& job) {
  if (!job.assignment.hasPrelude) return;
  job.user.say(fmt::format(
      "The line for M{} says that P-1 factoring is still to do. cuLehmer does none, and tests it without.",
      job.assignment.exponent));
}

}  // namespace culehmer
