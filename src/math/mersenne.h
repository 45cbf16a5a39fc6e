// Exact arithmetic modulo a Mersenne number.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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

  // A residue as PrimeNet stores and hashes it: exactly ⌈p / 8⌉ bytes, the lowest first.
  [[nodiscard]] std::size_t byteCount() const { return (exponent_ + 7) / 8; }
  [[nodiscard]] std::string toBytes(const mpz_class& residue) const;

  // Nothing for another number of bytes, or more than p bits.
  [[nodiscard]] std::optional<mpz_class> fromBytes(std::string_view bytes) const;

  // CUDALucas and PRPLL pad those bytes to whole words of 32 bits. Reading takes any number of bytes.
  [[nodiscard]] std::size_t paddedByteCount() const { return (exponent_ + 31) / 32 * 4; }
  [[nodiscard]] std::optional<mpz_class> fromPaddedBytes(std::string_view bytes) const;

 private:
  std::uint64_t exponent_;  // from 2 to 2^32 − 1
};

// The low 64 bits of a non-negative value: the "res64" by which testers compare results.
std::uint64_t low64(const mpz_class& value);

}  // namespace culehmer
