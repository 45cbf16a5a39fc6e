// Exact arithmetic modulo a Mersenne number.
#pragma once

#include <gmpxx.h>

#include <cstdint>

namespace culehmer {

// The ring of integers modulo 2^p − 1. A residue is an integer from 0 to 2^p − 2.
class Mersenne {
 public:
  explicit Mersenne(std::uint64_t exponent) : exponent_(exponent) {}

  [[nodiscard]] std::uint64_t exponent() const { return exponent_; }

  // The residue of any integer, negative ones too.
  [[nodiscard]] mpz_class reduce(mpz_class value) const;

  // value · 2^shift, which rotates the p bits of a residue.
  [[nodiscard]] mpz_class shifted(const mpz_class& value, std::uint64_t shift) const;

  // value / 2^shift.
  [[nodiscard]] mpz_class unshifted(const mpz_class& value, std::uint64_t shift) const;

  // Squaring doubles a shift: this is shift · 2^squarings modulo p.
  [[nodiscard]] std::uint64_t shiftAfter(std::uint64_t shift, std::uint64_t squarings) const;

 private:
  std::uint64_t exponent_;  // from 2 to 2^32 − 1
};

// The low 64 bits of a non-negative value: the "res64" by which testers compare results.
std::uint64_t low64(const mpz_class& value);

}  // namespace culehmer
