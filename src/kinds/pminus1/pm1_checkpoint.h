// The saves of P−1, all in the folder M<p>.pm1 (docs/internals/file-formats.md).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/error_counts.h"
#include "common/length_floor.h"
#include "kinds/pminus1/stage2_plan.h"
#include "math/prp_sequence.h"
#include "saves/checkpoint_store.h"

namespace culehmer {

inline constexpr std::string_view kPm1Name = "P-1";  // PrimeNet's `worktype`

struct Pm1Checkpoint {
  unsigned stage = 1;
  PrpTerm term{};  // the power of 3 so far, or stage 2's product
  std::uint64_t iterations = 0;
  std::uint64_t iterationsAfter = 0;  // that stage 2 is expected to take
  Bounds bounds{};
  double chosenFor = 0;      // the tests that a factor saves; 0 if a bound was given
  std::uint64_t origin = 0;  // in stage 2, the low 64 bits of stage 1's residue
  Coverage coverage{};       // of that product
  std::uint64_t length = 0;
  LengthFloor floor{};
  Seconds elapsed{};     // in this stage
  ErrorCounts errors{};  // in this stage and the one before
};

// Throws ChecksumFailure if the term is not as its seal says.
std::string encodeCheckpoint(const Pm1Checkpoint& checkpoint);

// Throws InputError, whose message completes "the file ...", unless every byte is as it should be.
Pm1Checkpoint decodePm1Checkpoint(std::string_view bytes, std::uint64_t exponent);

using Pm1Store = CheckpointStore<Pm1Checkpoint, decodePm1Checkpoint>;

// Of one stage, for its store.
TestSaves stageSaves(const TestFiles& files, unsigned stage);

// Of both, the later first.
TestSaves pm1Saves(const TestFiles& files);

}  // namespace culehmer
