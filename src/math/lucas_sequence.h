// What is known of the Lucas-Lehmer sequence s(0) = 4, s(i + 1) = s(i)² − 2 modulo 2^p − 1 without running
// it.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>

namespace culehmer {

// One term. It is held times a power of two, so that two tests of one exponent give the hardware
// different data.
struct LlTerm {
  std::uint64_t exponent = 0;
  std::uint64_t iteration = 0;
  std::uint64_t shift = 0;              // under `exponent`
  mpz_class shifted;                    // s(iteration) · 2^shift
  std::optional<std::uint64_t> seal{};  // of those three, if they are guarded (term_seal.h)
};

// 2^p − 1 is prime, for an odd prime p, exactly if this term is zero.
constexpr std::uint64_t lastIteration(std::uint64_t exponent) { return exponent - 2; }

LlTerm firstTerm(std::uint64_t exponent, std::uint64_t shift);

// The low 64 bits of s. It takes no longer for a large exponent.
std::uint64_t res64(const LlTerm& term);

// Whether s is 2, −2, −1 or a 0 before the end. Wiped memory leads to these, and the sequence never leaves.
bool isStuck(const LlTerm& term);

// Whether s is ±2^((p + 1) / 2), as the term before the zero of a prime is.
bool isRootOfTwo(const LlTerm& term);

// The Jacobi check: (s − 2 | 2^p − 1) is −1 for every term but the first, and +1 after half of all faults.
// It takes about a minute at p = 10^8.
bool passesJacobiCheck(const LlTerm& term);

// Whether the terms that follow will pass too, which a term that was damaged just now may not.
// It takes twice as long.
bool passesJacobiCheckForGood(const LlTerm& term);

}  // namespace culehmer
