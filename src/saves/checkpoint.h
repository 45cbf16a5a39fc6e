// A Lucas-Lehmer checkpoint, in the layout that CUDALucas and AutoPrimeNet read (docs/using/files.md).
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/error_counts.h"
#include "math/lucas_sequence.h"

namespace culehmer {

struct Checkpoint {
  LlTerm term;
  std::uint64_t length = 0;      // of the transform, in words; 0 for an exact engine
  bool lengthIsMinimum = false;  // a shorter one gave too much round-off
  std::chrono::duration<double> elapsed{};
  ErrorCounts errors{};
};

std::string encodeCheckpoint(const Checkpoint& checkpoint);

// Throws InputError, whose message completes "the file ...", unless every byte is as it should be.
Checkpoint decodeCheckpoint(std::string_view bytes, std::uint64_t exponent);

// CUDALucas's CRC-32: polynomial 0x04C11DB7, high bit first, starting from 0, with no final inversion.
std::uint32_t checkpointChecksum(std::string_view bytes);

}  // namespace culehmer
