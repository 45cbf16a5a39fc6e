// What a PRP test does about its proof, before the first squaring and after the last.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/proof_store.h"
#include "files/prp_checkpoint.h"
#include "files/results.h"
#include "primality/calculator.h"

namespace culehmer {

// The power that is `asked` for, or else the usual one as far as the disk allows. A test that is under way
// cannot raise its power, since it has passed the terms for that.
unsigned chooseProofPower(const PrpCheckpoint& from, std::optional<unsigned> asked, const ProofStore& store,
                          Supervisor& supervisor);

// Builds the best proof that the stored terms allow, verifies it, and leaves it in `store` to be published.
// Nothing if a stop was requested first.
std::optional<ProofReceipt> prove(const PrpTerm& last, const std::vector<std::string>& factors,
                                  ProofStore& store, const Workshop& workshop);

}  // namespace culehmer
