// The two formats that hold a term of a PRP test or a certification (docs/using/files.md). Their names
// differ, so that a term that has passed no check can never be loaded as a checkpoint.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/error_counts.h"
#include "math/prp_sequence.h"

namespace culehmer {

// A state that has passed the Gerbicz-Li check.
struct PrpCheckpoint {
  PrpTerm term;
  std::uint64_t origin = kPrpBase;  // the low 64 bits of the first term, which tell two sequences apart
  unsigned proofPower = 0;          // of the terms that have been kept so far
  std::uint64_t longerThan = 0;     // lengths up to this gave too much round-off
  std::chrono::duration<double> elapsed{};
  ErrorCounts errors{};
};

std::string encodePrpCheckpoint(const PrpCheckpoint& checkpoint);
std::string encodeProofResidue(const PrpTerm& term);

// These throw InputError, whose message completes "the file ...", unless every byte is as it should be.
PrpCheckpoint decodePrpCheckpoint(std::string_view bytes, std::uint64_t exponent);
PrpTerm decodeProofResidue(std::string_view bytes, std::uint64_t exponent);

}  // namespace culehmer
