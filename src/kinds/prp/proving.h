// What a PRP test makes of the terms that it has kept: a proof, or a state to go back to.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "kinds/prp/proof_store.h"
#include "loop/calculator.h"
#include "math/outcomes.h"

namespace culehmer {

// The test has gone wrong somewhere after this term, in a way that the Gerbicz-Li check could not see.
struct Refutation {
  PrpTerm lastSound;
};

// Builds the best proof that the stored terms allow, verifies it, and leaves it in `store` to be published.
// It waits up to `patience` for a disk that refuses.
std::variant<ProofReceipt, Refutation> prove(const PrpTerm& last, const std::vector<std::string>& factors,
                                             ProofStore& store, const CalculatorSource& calculators,
                                             Seconds patience);

// For a test with no checkpoint: the last term for the store's power that is right, or else R(0).
PrpTerm recoverFromTerms(ProofStore& store, const CalculatorSource& calculators);

}  // namespace culehmer
