// What guards a Lucas-Lehmer term in the computer's own memory, between an engine and a file.
//
// The seal is a sum, modulo 2^29 − 1, of the residue and its place: the iteration and the shift. It is
// carried along with the term and never worked out afresh, so a change to any of the three shows for good.
#pragma once

#include <cstdint>

#include "math/lucas_sequence.h"

namespace culehmer {

std::uint32_t placeChecksum(std::uint64_t iteration, std::uint64_t shift);
std::uint32_t sealOf(std::uint32_t residueChecksum, std::uint32_t placeChecksum);

// Starts a chain, by taking the term as it is now.
LlTerm sealed(LlTerm term);

// A term with no seal passes.
bool isIntact(const LlTerm& term);

// Throws ChecksumFailure.
void requireIntact(const LlTerm& term);

// The place of a term that is on an engine.
struct LlPlace {
  explicit LlPlace(const LlTerm& term);

  // Throws ChecksumFailure if any member has changed in another way than by this.
  void advance(std::uint64_t iterations);

  std::uint64_t exponent;
  std::uint64_t iteration;
  std::uint64_t shift;
  std::uint32_t checksum;
};

}  // namespace culehmer
