#include "support/reference.h"

#include <fmt/format.h>

#include <string>

namespace culehmer::test {
namespace {

mpz_class powerOfThree(const mpz_class& power, std::uint64_t exponent) {
  mpz_class value = 3;
  mpz_powm(value.get_mpz_t(), value.get_mpz_t(), power.get_mpz_t(), mersenneNumber(exponent).get_mpz_t());
  return value;
}

}  // namespace

mpz_class mersenneNumber(std::uint64_t exponent) {
  return (mpz_class(1) << static_cast<mp_bitcnt_t>(exponent)) - 1;
}

LlTerm termHolding(const mpz_class& value, std::uint64_t exponent, std::uint64_t iteration,
                   std::uint64_t shift) {
  const mpz_class modulus = mersenneNumber(exponent);
  return {exponent, iteration, shift, ((value + modulus) << static_cast<mp_bitcnt_t>(shift)) % modulus};
}

LlTerm trueTerm(std::uint64_t exponent, std::uint64_t iteration, std::uint64_t shift) {
  const mpz_class modulus = mersenneNumber(exponent);
  mpz_class value = 4;
  for (std::uint64_t i = 0; i < iteration; ++i) value = (value * value + modulus - 2) % modulus;
  return termHolding(value, exponent, iteration, shift);
}

std::uint64_t trueFinalRes64(std::uint64_t exponent) {
  const mpz_class low = trueTerm(exponent, exponent - 2).shifted % (mpz_class(1) << 64);
  return std::stoull(low.get_str());
}

std::string resultStart(std::uint64_t exponent) {
  const std::uint64_t res64 = exponent == 2 ? 0 : trueFinalRes64(exponent);
  return res64 == 0 ? fmt::format("M( {} )P,", exponent)
                    : fmt::format("M( {} )C, 0x{:016x},", exponent, res64);
}

mpz_class truePrpTerm(std::uint64_t exponent, std::uint64_t iteration) {
  return powerOfThree(mersenneNumber(iteration) + 1, exponent);
}

mpz_class trueFermatResidue(std::uint64_t exponent) {
  return powerOfThree(mersenneNumber(exponent) - 1, exponent);
}

mpz_class valueWithSymbols(std::uint64_t exponent, int ofMinusTwo, int ofPlusTwo, mpz_class after) {
  const mpz_class modulus = mersenneNumber(exponent);
  const auto symbol = [&](const mpz_class& x) { return mpz_jacobi(x.get_mpz_t(), modulus.get_mpz_t()); };
  do {
    after = (after + 1) % modulus;
  } while (symbol(after - 2) != ofMinusTwo || symbol(after + 2) != ofPlusTwo);
  return after;
}

}  // namespace culehmer::test
