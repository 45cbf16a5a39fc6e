#include "math/term_seal.h"

#include <fmt/format.h>

#include <array>

#include "math/mersenne.h"

namespace culehmer {
namespace {

using Limbs = std::array<mp_limb_t, 4>;  // of 64 bits, the lowest first

std::uint64_t remainderOf(const Limbs& limbs, std::uint64_t modulus) {
  return mpn_mod_1(limbs.data(), static_cast<mp_size_t>(limbs.size()), modulus);
}

// The lowest limb is left to the seal itself, so that a flipped bit there cannot cancel one of the others.
std::uint64_t sealAt(const mpz_class& residue, std::uint64_t iteration, std::uint64_t shift,
                     std::uint64_t modulus = kSealModulus) {
  return remainderOf({0, shift, iteration, sealOf(residue, modulus)}, modulus);
}

[[noreturn]] void failAt(std::uint64_t iteration) {
  throw ChecksumFailure(
      fmt::format("the checksum of iteration {} failed in the computer's own memory", iteration));
}

}  // namespace

std::uint64_t presentSeal(const LlTerm& term, std::uint64_t modulus) {
  return sealAt(term.shifted, term.iteration, term.shift, modulus);
}

std::uint64_t presentSeal(const PrpTerm& term) { return sealAt(term.value, term.iteration, 0); }

void requireIntact(const LlTerm& term) {
  if (!isIntact(term)) failAt(term.iteration);
}

void requireIntact(const PrpTerm& term) {
  if (!isIntact(term)) failAt(term.iteration);
}

Place::Place(std::uint64_t ofExponent, std::uint64_t atIteration, std::uint64_t withShift)
    : exponent(ofExponent), iteration(atIteration), shift(withShift), seal(sealAt(0, iteration, shift)) {}

// The next place is sealed before this one is tested, so that there is no moment that neither covers.
void Place::advance(std::uint64_t iterations) {
  const Place next(exponent, iteration + iterations, Mersenne(exponent).shiftAfter(shift, iterations));
  if (seal != sealAt(0, iteration, shift)) failAt(iteration);
  *this = next;
}

std::uint64_t Place::sealWith(std::uint64_t residueSeal) const {
  return remainderOf({seal, 0, 0, residueSeal}, kSealModulus);
}

}  // namespace culehmer
