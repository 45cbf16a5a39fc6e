// How far a saved test has got, from the few bytes of its checkpoint that say so. The residue is neither read
// nor checked, so this is quick at any size, and it changes nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "common/clock_time.h"
#include "common/error_counts.h"
#include "common/io/disk.h"

namespace culehmer {

struct SavedProgress {
  std::uint64_t iteration = 0;
  Seconds elapsed{};
  ErrorCounts errors{};
  unsigned stage = 0;  // of work that has several
};

// Nothing, or InputError, if that cannot be a checkpoint for the exponent.
using Peek = std::optional<SavedProgress> (*)(const FileEnds& file, std::uint64_t exponent);

struct TestSaves;

// From the newest checkpoint that makes sense; nothing if there is no checkpoint. Throws UnreadableFile if
// one that may be in use cannot be read, and InputError if all are damaged.
std::optional<SavedProgress> peekCheckpoint(const TestSaves& saves);

}  // namespace culehmer
