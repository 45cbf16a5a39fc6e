#include <fmt/format.h>

#include <set>

#include "app/commands/commands.h"
#include "app/ui/screen.h"
#include "common/errors.h"
#include "kinds/prp/prp.h"
#include "math/numbers.h"
#include "math/proof_layout.h"

namespace culehmer {

namespace {

int verifyFile(const std::filesystem::path& file, EngineSource& engines, Screen& screen,
               Console& console) try {
  const Proof proof = readProof(file);
  const std::string number = numberName(proof.exponent, proof.factors);
  console.say(fmt::format("Verifying {}, a proof of power {} for {}, by about {} squarings.", file.string(),
                          proof.power(), number, spanAfter(proof.exponent, proof.power())));
  const std::optional<Verification> verification = verifyProof(proof, engines, screen);
  // Scripts take status 0 to mean that the proof holds, so here a stop is a failure.
  if (!verification || !verification->holds) {
    console.fail(
        fmt::format("{}: {}", file.string(),
                    verification ? "the proof does not hold" : "stopped before the proof was verified"));
    return kExitFailure;
  }
  console.say(fmt::format("The proof holds: {} is {}, with the residue 0x{:016x}.", number,
                          verification->isPrime ? "a probable prime" : "composite", verification->res64));
  return kExitDone;
} catch (const InputError& error) {
  console.fail(error.what());
  return kExitBadInput;
}

}  // namespace

int verify(const Settings& settings, EngineSource& engines, Console& console) {
  Screen screen(settings, console);
  std::multiset<int> statuses;
  for (const std::filesystem::path& file : settings.files) {
    statuses.insert(screen.stopRequested() ? kExitFailure : verifyFile(file, engines, screen, console));
  }
  if (statuses.size() > 1)
    console.say(fmt::format("{} of the {} proofs have been shown to hold.", statuses.count(kExitDone),
                            statuses.size()));
  return statuses.contains(kExitFailure) ? kExitFailure : *statuses.rbegin();
}

}  // namespace culehmer
