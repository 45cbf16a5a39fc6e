// Pietrzak's proof that R(p) is right, as GIMPS uses it (docs/using/prp.md).
//
// The claim is that n squarings take A to B. Given the middle term μ and a number h that the prover cannot
// choose, it gives way to one of half the length: n / 2 squarings take A^h · μ to μ^h · B.
#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>

#include "kinds/prp/proof_file.h"
#include "loop/calculator.h"
#include "math/prp_sequence.h"

namespace culehmer {

// The Gerbicz-Li check takes four registers, and so does verifying a proof. Building one takes more, which a
// test asks for from its start, so that it does not run for weeks only to find no room.
constexpr Workload prpWorkload(unsigned proofPower) {
  return {.registers = std::max(4U, proofPower + 1), .multiplies = true};
}

// R(iteration), unless it has been lost.
using TermSource = std::function<std::optional<PrpTerm>(std::uint64_t iteration)>;

// It has fewer than `power` middles if a level lacks a term.
ProofPart buildProof(const PrpTerm& last, unsigned power, const TermSource& terms, Calculator& calculator);

bool proofHolds(const Proof& proof, Calculator& calculator);

}  // namespace culehmer
