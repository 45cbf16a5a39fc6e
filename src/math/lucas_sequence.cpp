#include "math/lucas_sequence.h"

#include <algorithm>

#include "math/mersenne.h"

namespace culehmer {
namespace {

mpz_class plainValue(const LlTerm& term) {
  return Mersenne(term.exponent).unshifted(term.shifted, term.shift);
}

// The symbol is 0 for a value that shares a factor with 2^p − 1. A true term can, so 0 is never a failure.
int jacobiSymbol(const mpz_class& value, std::uint64_t exponent) {
  const mpz_class modulus = (mpz_class(1) << static_cast<mp_bitcnt_t>(exponent)) - 1;
  return mpz_jacobi(value.get_mpz_t(), modulus.get_mpz_t());
}

}  // namespace

LlTerm firstTerm(std::uint64_t exponent, std::uint64_t shift) {
  const Mersenne ring(exponent);
  shift %= exponent;
  return {
      .exponent = exponent, .iteration = 0, .shift = shift, .shifted = ring.shifted(ring.reduce(4), shift)};
}

std::uint64_t res64(const LlTerm& term) {
  std::uint64_t bits = 0;
  for (std::uint64_t i = 0; i < std::min<std::uint64_t>(64, term.exponent); ++i) {
    const auto position = static_cast<mp_bitcnt_t>((term.shift + i) % term.exponent);
    bits |= static_cast<std::uint64_t>(mpz_tstbit(term.shifted.get_mpz_t(), position)) << i;
  }
  return bits;
}

bool isStuck(const LlTerm& term) {
  if (term.shifted == 0) return term.iteration != lastIteration(term.exponent);

  // The others have one bit set or one bit clear, whatever the shift, and counting is cheaper than rotating.
  const std::uint64_t ones = mpz_popcount(term.shifted.get_mpz_t());
  if (ones != 1 && ones != term.exponent - 1) return false;
  const Mersenne ring(term.exponent);
  const mpz_class value = plainValue(term);
  return value == 2 || value == ring.reduce(-2) || value == ring.reduce(-1);
}

bool isRootOfTwo(const LlTerm& term) {
  const Mersenne ring(term.exponent);
  const mpz_class root = ring.shifted(1, (term.exponent + 1) / 2 + term.shift);
  return term.shifted == root || term.shifted == ring.reduce(-root);
}

bool passesJacobiCheck(const LlTerm& term) {
  if (term.iteration == 0) return term.shifted == firstTerm(term.exponent, term.shift).shifted;
  return jacobiSymbol(plainValue(term) - 2, term.exponent) != 1;
}

bool passesJacobiCheckForGood(const LlTerm& term) {
  // The next term less 2 is (s − 2)(s + 2), and a true s + 2 is the square of the term before.
  return passesJacobiCheck(term) &&
         (term.iteration == 0 || jacobiSymbol(plainValue(term) + 2, term.exponent) != -1);
}

}  // namespace culehmer
