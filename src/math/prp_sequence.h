// The sequence R(0) = 3, R(i + 1) = R(i)² modulo M = 2^p − 1, and what its last term R(p) says about M.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace culehmer {

inline constexpr int kPrpBase = 3;

// One term of that sequence, or of a certification's, which starts from another value.
struct PrpTerm {
  std::uint64_t exponent = 0;
  std::uint64_t iteration = 0;
  mpz_class value;
  std::optional<std::uint64_t> seal{};  // of those two, if they are guarded (term_seal.h)
};

// The low 64 bits of its value.
std::uint64_t res64(const PrpTerm& term);

// 3^(M − 1), which is R(p) / 9, and is 1 for a prime. Results of types 1 and 5 report it. p is odd.
mpz_class fermatResidue(const PrpTerm& last);

// `factors` are in decimal.
mpz_class productOf(std::span<const std::string> factors);

bool dividesMersenne(const mpz_class& divisor, std::uint64_t exponent);

// Whether M / F is a probable prime, given F and 3^(F + 1) modulo M. With no known factors they are 1 and 9.
bool isProbablePrime(const PrpTerm& last, const mpz_class& knownPart, const mpz_class& powerOfThree);

}  // namespace culehmer
