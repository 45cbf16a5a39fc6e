#include <fmt/format.h>

#include <map>

#include "app/commands/commands.h"
#include "app/commands/known_residues.h"
#include "app/ui/screen.h"
#include "common/errors.h"

namespace culehmer {
namespace {

enum class Verdict : std::uint8_t { kPassed, kFailed, kSkipped, kStopped };

Verdict runCase(const KnownResidue& known, const Settings& settings, EngineSource& engines, Screen& screen) {
  const auto announce = [&](Verdict verdict, const std::string& words) {
    screen.say(fmt::format("M{}: {}", known.exponent, words));
    return verdict;
  };
  try {
    const Assignment assignment{.exponent = known.exponent};
    const auto finished =
        settings.kinds.front()->runTrial({assignment, settings, engines, screen}, kSelfTestIterations);
    if (!finished) return Verdict::kStopped;
    if (finished->res64 != known.res64) {
      return announce(Verdict::kFailed, fmt::format("FAILED: the residue is {:016x}, not {:016x}",
                                                    finished->res64, known.res64));
    }
    if (finished->errors.blamesHardware()) {
      return announce(Verdict::kFailed, "FAILED: the residue is right, but only after a fault");
    }
    return announce(Verdict::kPassed, "the residue is right");
  } catch (const InputError& refusal) {
    return announce(Verdict::kSkipped, fmt::format("skipped: {}", refusal.what()));
  } catch (const std::runtime_error& failure) {
    return announce(Verdict::kFailed, fmt::format("FAILED: {}", failure.what()));
  }
}

// The first verdict that is not a pass stands, but a rival that has no room does not undo one.
Verdict runCaseOnAll(const KnownResidue& known, const Settings& settings, EngineSource& engines,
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

}  // namespace

int selfTest(const Settings& settings, EngineSource& engines, Console& console,
             const RivalEngines& rivalsFor) {
  const std::span<const KnownResidue> cases = settings.longSelfTest ? longSelfTest() : shortSelfTest();
  Screen screen(settings, console);
  std::map<Verdict, std::size_t> counts;
  for (std::size_t done = 1; done <= cases.size() && counts[Verdict::kStopped] == 0; ++done) {
    const auto began = Clock::now();
    const Verdict verdict = runCaseOnAll(cases[done - 1], settings, engines, rivalsFor, screen);
    ++counts[verdict];
    if (verdict != Verdict::kPassed && verdict != Verdict::kFailed) continue;
    const Seconds timeLeft =
        (Clock::now() - began) * effortOf(cases.subspan(done)) / effortOf(cases.subspan(done - 1, 1));
    console.say(fmt::format("{} of {} cases done, about {} left", done, cases.size(), clockTime(timeLeft)));
  }

  const bool stopped = counts[Verdict::kStopped] != 0;
  console.say(fmt::format("Self-test{}: {} passed, {} failed, {} skipped, of {}.", stopped ? " stopped" : "",
                          counts[Verdict::kPassed], counts[Verdict::kFailed], counts[Verdict::kSkipped],
                          cases.size()));
  const bool failed = counts[Verdict::kFailed] != 0 || counts[Verdict::kSkipped] == cases.size();
  return failed ? kExitFailure : kExitDone;
}

}  // namespace culehmer
