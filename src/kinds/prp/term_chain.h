// Finds how far the terms that were kept for a proof are right.
//
// Each term is the one before it, squared g times for a gap of g iterations, and the gaps are all but equal.
// So the product of many terms, squared g times, is the product of their successors: a whole run of terms is
// checked for the price of one gap.
#pragma once

#include <cstdint>
#include <span>

#include "kinds/prp/proof.h"
#include "loop/calculator.h"

namespace culehmer {

// The last term up to which each follows from the one before, from R(0) on through `iterations`, which rise.
// A term that has been lost ends the chain.
PrpTerm lastSoundTerm(std::uint64_t exponent, std::span<const std::uint64_t> iterations,
                      const TermSource& terms, Calculator& calculator);

}  // namespace culehmer
