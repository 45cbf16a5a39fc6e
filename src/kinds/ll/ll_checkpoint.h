// A Lucas-Lehmer checkpoint, in the layout that CUDALucas and AutoPrimeNet read
// (docs/internals/file-formats.md).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/error_counts.h"
#include "common/length_floor.h"
#include "math/lucas_sequence.h"
#include "saves/checkpoint_store.h"

namespace culehmer {

inline constexpr std::string_view kLlName = "LL";  // PrimeNet's `worktype`

struct LlCheckpoint {
  LlTerm term;
  std::uint64_t length = 0;  // of the transform, in words; 0 for an exact engine
  LengthFloor floor{};       // these bytes hold `ofAll`, and the store keeps the rest beside them
  Seconds elapsed{};
  ErrorCounts errors{};
};

// Throws ChecksumFailure if the term is not as its seal says.
std::string encodeCheckpoint(const LlCheckpoint& checkpoint);

// Throws InputError, whose message completes "the file ...", unless every byte is as it should be. The term
// comes sealed.
LlCheckpoint decodeLlCheckpoint(std::string_view bytes, std::uint64_t exponent);

using LlStore = CheckpointStore<LlCheckpoint, decodeLlCheckpoint>;

TestSaves llSaves(const TestFiles& files);

}  // namespace culehmer
