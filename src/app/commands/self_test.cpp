#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/commands/commands.h"
#include "app/commands/known_residues.h"
#include "app/ui/screen.h"
#include "common/errors.h"

namespace culehmer {
namespace {

enum class Verdict : std::uint8_t { kPassed, kFailed, kSkipped, kStopped };

// What came out, and what should have.
struct Answer {
  std::string_view name;
  std::string found;
  std::string expected;
  ErrorCounts errors;
};

Answer answerTo(const KnownResidue& known, const Settings& settings, EngineSource& engines, Screen& screen) {
  const Assignment assignment{.exponent = known.exponent};
  const auto trial =
      settings.kinds.front()->runTrial({assignment, settings, engines, screen}, kSelfTestIterations);
  return Answer{"residue", fmt::format("{:016x}", trial.res64), fmt::format("{:016x}", known.res64),
                trial.errors};
}

Answer answerTo(const KnownFactor& known, const Settings& settings, EngineSource& engines, Screen& screen) {
  Assignment assignment{.exponent = known.exponent, .factoring = {.b1 = known.b1, .b2 = known.b2}};
  // Another factor may end the work after stage 1. It is then a known one.
  for (;;) {
    const FactoringTrial trial = tryFactoring({assignment, settings, engines, screen});
    const std::string expected(known.factor);
    const bool isFound = std::ranges::count(trial.factors, expected) != 0;
    if (isFound || trial.factors.empty())
      return Answer{"factor", isFound ? expected : "missed", expected, trial.errors};
    assignment.factors.insert(assignment.factors.end(), trial.factors.begin(), trial.factors.end());
  }
}

Verdict runCase(const auto& known, const Settings& settings, EngineSource& engines, Screen& screen) {
  const auto announce = [&](Verdict verdict, const std::string& words) {
    screen.say(fmt::format("M{}: {}", known.exponent, words));
    return verdict;
  };
  try {
    const Answer answer = answerTo(known, settings, engines, screen);
    if (answer.found != answer.expected) {
      return announce(Verdict::kFailed, fmt::format("FAILED: the {} is {}, not {}", answer.name, answer.found,
                                                    answer.expected));
    }
    if (answer.errors.blamesHardware()) {
      return announce(Verdict::kFailed,
                      fmt::format("FAILED: the {} is right, but only after a fault", answer.name));
    }
    return announce(Verdict::kPassed, fmt::format("the {} is right", answer.name));
  } catch (const Interrupted&) {
    return Verdict::kStopped;
  } catch (const InputError& refusal) {
    return announce(Verdict::kSkipped, fmt::format("skipped: {}", refusal.what()));
  } catch (const std::runtime_error& failure) {
    return announce(Verdict::kFailed, fmt::format("FAILED: {}", failure.what()));
  }
}

// The first verdict that is not a pass stands, but a rival that has no room does not undo one.
Verdict runCaseOnAll(const auto& known, const Settings& settings, EngineSource& engines,
                     const RivalEngines& rivalsFor, Screen& screen) {
  const Verdict first = runCase(known, settings, engines, screen);
  if (first != Verdict::kPassed || !rivalsFor) return first;
  for (const std::unique_ptr<EngineSource>& rival : rivalsFor(known.exponent)) {
    const Verdict verdict = runCase(known, settings, *rival, screen);
    if (verdict == Verdict::kFailed || verdict == Verdict::kStopped) return verdict;
  }
  return first;
}

// A case takes time roughly in proportion to its exponent.
double effortOf(std::span<const KnownResidue> cases) {
  double effort = 0;
  for (const KnownResidue& known : cases) effort += static_cast<double>(known.exponent);
  return effort;
}

using Counts = std::map<Verdict, std::size_t>;

std::string summaryOf(Counts& counts, std::size_t cases) {
  return fmt::format("{} passed, {} failed, {} skipped, of {}.", counts[Verdict::kPassed],
                     counts[Verdict::kFailed], counts[Verdict::kSkipped], cases);
}

}  // namespace

int selfTest(const Settings& settings, EngineSource& engines, Console& console,
             const RivalEngines& rivalsFor) {
  const std::span<const KnownResidue> cases = settings.longSelfTest ? longSelfTest() : shortSelfTest();
  Screen screen(settings, console);
  Counts counts;
  for (std::size_t done = 1; done <= cases.size() && counts[Verdict::kStopped] == 0; ++done) {
    const auto began = Clock::now();
    const Verdict verdict = runCaseOnAll(cases[done - 1], settings, engines, rivalsFor, screen);
    ++counts[verdict];
    if (verdict != Verdict::kPassed && verdict != Verdict::kFailed) continue;
    const Seconds timeLeft =
        (Clock::now() - began) * effortOf(cases.subspan(done)) / effortOf(cases.subspan(done - 1, 1));
    console.say(fmt::format("{} of {} cases done, about {} left", done, cases.size(), clockTime(timeLeft)));
  }

  const std::span<const KnownFactor> factors = knownFactors(settings.longSelfTest);
  Counts ofFactors;
  const auto isStopped = [&] { return counts[Verdict::kStopped] + ofFactors[Verdict::kStopped] != 0; };
  for (const KnownFactor& known : factors) {
    if (!isStopped()) ++ofFactors[runCaseOnAll(known, settings, engines, rivalsFor, screen)];
  }

  console.say("P-1: " + summaryOf(ofFactors, factors.size()));
  console.say(fmt::format("Self-test{}: {}", isStopped() ? " stopped" : "", summaryOf(counts, cases.size())));
  const bool failed = counts[Verdict::kFailed] + ofFactors[Verdict::kFailed] != 0 ||
                      counts[Verdict::kSkipped] == cases.size();
  return failed ? kExitFailure : kExitDone;
}

}  // namespace culehmer
