#include "math/prp_sequence.h"

#include "math/mersenne.h"

namespace culehmer {

std::uint64_t res64(const PrpTerm& term) { return low64(term.value); }

mpz_class fermatResidue(const PrpTerm& last) {
  const mpz_class modulus = (mpz_class(1) << static_cast<mp_bitcnt_t>(last.exponent)) - 1;
  // 3 does not divide M, so one of the nine smallest numbers with this residue is a multiple of 9.
  mpz_class multiple = last.value;
  while (mpz_divisible_ui_p(multiple.get_mpz_t(), 9) == 0) multiple += modulus;
  return multiple / 9;
}

mpz_class productOf(std::span<const std::string> factors) {
  mpz_class product = 1;
  for (const std::string& factor : factors) product *= mpz_class(factor, 10);
  return product;
}

bool dividesMersenne(const mpz_class& divisor, std::uint64_t exponent) {
  if (divisor <= 1) return divisor == 1;
  mpz_class power = 2;
  mpz_powm_ui(power.get_mpz_t(), power.get_mpz_t(), static_cast<std::uint32_t>(exponent),
              divisor.get_mpz_t());
  return power == 1;
}

bool isProbablePrime(const PrpTerm& last, const mpz_class& knownPart, const mpz_class& powerOfThree) {
  // If C = M / F is prime, then R(p) = 3^(FC + 1) is 3^(F + 1) modulo C. And C divides x if M divides Fx.
  return Mersenne(last.exponent).reduce(knownPart * (last.value - powerOfThree)) == 0;
}

}  // namespace culehmer
