#pragma once

#include <optional>
#include <string>

#include "engine/engine.h"
#include "kinds/prp/proof_store.h"
#include "kinds/prp/prp_checkpoint.h"
#include "loop/user_link.h"

namespace culehmer {

// For use before a test runs. Where it has no checkpoint, this writes one from PRPLL's or gpuowl's save, or
// says why not. The proof's terms are copied too, for `proofPower` or else the usual one. `reportedIn` names
// a results file that has a result of such a test, if any has. False if a stop was requested first.
[[nodiscard]] bool takeOverPrpTest(std::optional<unsigned> proofPower, PrpStore& store,
                                   ProofStore& proofStore, const std::string& reportedIn,
                                   EngineSource& engines, UserLink& user);

}  // namespace culehmer
