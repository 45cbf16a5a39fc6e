#include "kinds/kind.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/clock_time.h"
#include "common/errors.h"
#include "common/identity.h"
#include "common/text.h"
#include "kinds/built_in.h"

namespace culehmer {

Kinds builtInKinds() { return {&llKind(), &prpKind(), &certKind(), &pm1Kind()}; }

const Kind& kindNamed(const Kinds& kinds, std::string_view worktype) {
  for (const Kind* kind : kinds) {
    if (kind->traits().worktype == worktype) return *kind;
  }
  throw InputError("there is no kind of work called " + inQuotes(worktype));
}

Grammar grammarOf(const Kinds& kinds) {
  Grammar grammar;
  for (const Kind* kind : kinds) {
    const auto parse = [kind](const LineParts& line) { return kind->parse(line); };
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

FinishedTrial Kind::runTrial(const Job& /*job*/, std::uint64_t /*iterations*/) const {
  throw InputError(fmt::format("there is no trial of {}", traits_.name));
}

std::string Kind::inWords(const HowItRan& ran) {
  const std::string faults =
      ran.errors.faults() == 0 ? "" : ran.errors.asSuffix() + ". " + ran.errors.meaning();
  return fmt::format("{}K, {}, estimated total time = {}{}", ran.length / 1024, kNameAndVersion,
                     clockTime(ran.elapsed), faults);
}

// Only trouble that would stop the test too, or that may pass, holds the test up.
std::optional<Conclusion> Kind::runPrelude(const Job& job) const {
  if (!job.assignment.hasPrelude) return std::nullopt;
  const auto leaveOut = [&](std::string_view reason) {
    job.user.say(fmt::format("The line for M{} says that {} is still to do. It is left out, since {}.",
                             job.assignment.exponent, traits_.prelude->traits().name, reason));
    return std::nullopt;
  };
  if (!job.settings.runsPreludes) return leaveOut("PMinus1 is off");
  if (peekCheckpoint(saves(job.files()))) return leaveOut("its test has begun");
  try {
    return traits_.prelude->run(job);
  } catch (const UnfitWork& unfit) {
    return leaveOut(unfit.what());
  } catch (const InputError&) {
    throw;
  } catch (const CardLost&) {
    throw;
  } catch (const std::runtime_error& failure) {
    return leaveOut(fmt::format("it has failed: {}", failure.what()));
  }
}

// A line may be written in many ways, so each number is tried from the end, until the line reads right.
std::string Kind::withPreludeMarked(std::string_view line, std::string_view done) const {
  constexpr std::string_view kOfNumber = "0123456789+-.";
  const Grammar grammar = grammarOf({this});
  const std::string_view work = withoutComment(line);
  const std::string key = std::get<Assignment>(parseWorkLine({.text = std::string(line)}, grammar)).id;
  for (std::string_view rest = line.substr(0, line.find(work) + work.size()); !rest.empty();) {
    const std::size_t end = rest.find_last_of(kOfNumber) + 1;
    rest = rest.substr(0, rest.substr(0, end).find_last_not_of(kOfNumber) + 1);
    std::string marked = std::string(line).replace(rest.size(), end - rest.size(), done);
    const WorkLine parsed = parseWorkLine({.text = marked}, grammar);
    const auto* const read = std::get_if<Assignment>(&parsed);
    if (read != nullptr && !read->hasPrelude && read->id == key) return marked;
  }
  throw std::logic_error("the line has no number that asks for a prelude");
}

}  // namespace culehmer
