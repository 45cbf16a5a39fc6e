// What a PRP test does about its proof, before the first squaring and after the last.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "math/outcomes.h"
#include "primality/proof/calculator.h"
#include "saves/proof_store.h"
#include "saves/prp_checkpoint.h"

namespace culehmer {

// The power that is `asked` for, or else the usual one as far as the disk allows. A test that is under way
// cannot raise its power, since it has passed the terms for that.
unsigned chooseProofPower(const PrpCheckpoint& from, std::optional<unsigned> asked, const ProofStore& store,
                          UserLink& user);

// The test has gone wrong somewhere after this term, in a way that the Gerbicz-Li check could not see.
struct Refutation {
  PrpTerm lastSound;
};

// Builds the best proof that the stored terms allow, verifies it, and leaves it in `store` to be published.
// Nothing if a stop was requested first.
std::optional<std::variant<ProofReceipt, Refutation>> prove(const PrpTerm& last,
                                                            const std::vector<std::string>& factors,
                                                            ProofStore& store, const Workshop& workshop);

// For a test with no checkpoint: the last of the stored terms that is right, or else R(0). Nothing if a stop
// was requested first.
std::optional<PrpTerm> recoverFromTerms(const ProofStore& store, const Workshop& workshop);

}  // namespace culehmer
