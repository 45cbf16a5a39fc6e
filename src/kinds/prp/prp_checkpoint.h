// The two formats that hold a term of a PRP test or a certification (docs/internals/file-formats.md). Their
// names differ, so that a term that has passed no check can never be loaded as a checkpoint.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/error_counts.h"
#include "common/length_floor.h"
#include "math/prp_sequence.h"
#include "saves/checkpoint_store.h"

namespace culehmer {

inline constexpr std::string_view kPrpName = "PRP-3";  // PrimeNet's `worktype`

// AutoPrimeNet insists on a block size and an error count, and uses neither.
inline constexpr std::string_view kPrpProgressFields = " block=0 res64={:016x} err=0";

// A state that has passed the Gerbicz-Li check.
struct PrpCheckpoint {
  PrpTerm term;
  std::uint64_t origin = kPrpBase;  // the low 64 bits of the first term, which tell two sequences apart
  unsigned proofPower = 0;          // of the terms that have been kept so far
  LengthFloor floor{};              // these bytes hold `ofAll`, and the store keeps the rest beside them
  Seconds elapsed{};
  ErrorCounts errors{};
};

// Both throw ChecksumFailure if the term is not as its seal says.
std::string encodeCheckpoint(const PrpCheckpoint& checkpoint);
std::string encodeProofTerm(const PrpTerm& term);

// These throw InputError, whose message completes "the file ...", unless every byte is as it should be. The
// term comes sealed.
PrpCheckpoint decodePrpCheckpoint(std::string_view bytes, std::uint64_t exponent);
PrpTerm decodeProofTerm(std::string_view bytes, std::uint64_t exponent);

std::optional<SavedProgress> peekPrpCheckpoint(const FileEnds& file, std::uint64_t exponent);

using PrpStore = CheckpointStore<PrpCheckpoint, decodePrpCheckpoint>;

TestSaves prpSaves(const TestFiles& files);

}  // namespace culehmer
