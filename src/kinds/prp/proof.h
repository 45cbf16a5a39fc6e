// Pietrzak's proof that R(p) is right, as GIMPS uses it (docs/using/prp.md).
//
// The claim is that n squarings take A to B. Given the middle term μ and a number h that the prover cannot
// choose, it gives way to one of half the length: n / 2 squarings take A^h · μ to μ^h · B.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <optional>

#include "kinds/prp/proof_file.h"
#include "loop/calculator.h"
#include "math/prp_sequence.h"

namespace culehmer {

// R(iteration), unless it has been lost.
using TermSource = std::function<std::optional<PrpTerm>(std::uint64_t iteration)>;

// It has fewer than `power` middles if a level lacks a term.
ProofPart buildProof(const PrpTerm& last, unsigned power, const TermSource& terms, Calculator& calculator);

bool proofHolds(const Proof& proof, Calculator& calculator);

}  // namespace culehmer
