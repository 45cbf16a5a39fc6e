#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/ui/screen.h"
#include "math/numbers.h"
#include "math/proof_layout.h"
#include "primality/prp/prp.h"

namespace culehmer {

int verify(const Settings& settings, EngineSource& engines, Console& console) {
  const Proof proof = readProof(settings.proofFile);
  const std::string number = numberName(proof.exponent, proof.factors);
  console.say(fmt::format("Verifying a proof of power {} for {}, by about {} squarings.", proof.power(),
                          number, spanAfter(proof.exponent, proof.power())));
  Screen screen(settings, console);
  const std::optional<Verification> verification = verifyProof(proof, engines, screen);
  // Scripts take status 0 to mean that the proof holds, so here a stop is a failure.
  if (!verification || !verification->holds) {
    console.fail(verification ? "the proof does not hold" : "stopped before the proof was verified");
    return kExitFailure;
  }
  console.say(fmt::format("The proof holds: {} is {}, with the residue 0x{:016x}.", number,
                          verification->isPrime ? "a probable prime" : "composite", verification->res64));
  return kExitDone;
}

}  // namespace culehmer
