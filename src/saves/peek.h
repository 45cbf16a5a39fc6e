// How far a saved test has got, from the few bytes of its checkpoint that say so. The residue is neither read
// nor checked, so this is quick at any size, and it changes nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "common/error_counts.h"
#include "saves/test_files.h"

namespace culehmer {

struct SavedProgress {
  std::uint64_t iteration = 0;
  std::chrono::duration<double> elapsed{};
  ErrorCounts errors{};
};

// From the newest checkpoint that has the right size and makes sense.
std::optional<SavedProgress> peekCheckpoint(const TestFiles& files, WorkType type);

}  // namespace culehmer
