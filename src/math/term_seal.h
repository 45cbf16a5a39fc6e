// What guards a term outside an engine: in the computer's own memory, and in a file.
//
// A term's seal is a remainder of one long number, in which the residue, the iteration and the shift each
// have bits of their own. It is carried along with the term and never worked out afresh, so a change to any
// of the three shows for good.
#pragma once

#include <cstdint>

#include "math/checksum.h"
#include "math/lucas_sequence.h"
#include "math/prp_sequence.h"

namespace culehmer {

// The seal that would fit the term as it is now. A file with less room takes a smaller modulus.
std::uint64_t presentSeal(const LlTerm& term, std::uint64_t modulus = kSealModulus);
std::uint64_t presentSeal(const PrpTerm& term);

// Starts a chain, by taking the term as it is now.
template <class Term>
Term sealed(Term term) {
  term.seal = presentSeal(term);
  return term;
}

// A term with no seal passes.
template <class Term>
bool isIntact(const Term& term) {
  return !term.seal || term.seal == presentSeal(term);
}

// Both throw ChecksumFailure.
void requireIntact(const LlTerm& term);
void requireIntact(const PrpTerm& term);

// The place of a term that is on an engine.
struct Place {
  Place(std::uint64_t ofExponent, std::uint64_t atIteration, std::uint64_t withShift = 0);

  // Throws ChecksumFailure if any member has changed in another way than by this.
  void advance(std::uint64_t iterations);

  // The seal of the term here, given that of its residue alone.
  [[nodiscard]] std::uint64_t sealWith(std::uint64_t residueSeal) const;

  std::uint64_t exponent;
  std::uint64_t iteration;
  std::uint64_t shift;
  std::uint64_t seal;
};

}  // namespace culehmer
