// How the p bits of a residue are shared among N words.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <span>

#include "engine/dwt/kernels/types.cuh"

namespace culehmer {

// Word j starts at bit ⌈pj/N⌉. A residue is the sum of each word times 2 to the power of its first bit.
class WordLayout {
 public:
  // The largest length at which the kernels' phases are exact, and the most bits that leave room in an int.
  static constexpr std::uint64_t kLongest = std::uint64_t{1} << 29;
  static constexpr std::uint64_t kMostBits = 28;

  // Throws std::invalid_argument unless words have from 1 to kMostBits bits.
  WordLayout(std::uint64_t exponent, std::uint64_t length);

  [[nodiscard]] std::uint64_t exponent() const { return exponent_; }
  [[nodiscard]] std::uint64_t length() const { return length_; }

  // N times the word's phase.
  [[nodiscard]] std::uint64_t phaseOf(std::uint64_t word) const;

  [[nodiscard]] kernels::WordGeometry geometry() const;

  [[nodiscard]] std::uint64_t firstBitOf(std::uint64_t word) const;

  [[nodiscard]] int bitsOf(std::uint64_t word) const;

  // Balanced words: one of b bits is from −2^(b−1) to 2^(b−1). That makes products far smaller. They add up
  // to the residue plus the returned multiple of 2^p − 1.
  [[nodiscard]] int split(const mpz_class& residue, std::span<int> words) const;

  // What any words add up to, balanced or not, as a residue and a multiple of 2^p − 1.
  struct Division {
    mpz_class residue;
    std::int64_t multiple = 0;
  };

  [[nodiscard]] Division divide(std::span<const int> words) const;
  [[nodiscard]] mpz_class join(std::span<const int> words) const { return divide(words).residue; }

  // The low 64 bits of that. Unless the residue is very near 0 or 2^p, they take only the first and last
  // words.
  [[nodiscard]] std::uint64_t joinLow64(std::span<const int> words) const;

 private:
  // The words from `first` to before `end`, as a number whose unit is the first's.
  [[nodiscard]] mpz_class sumOf(std::span<const int> words, std::uint64_t first, std::uint64_t end) const;

  std::uint64_t exponent_;
  std::uint64_t length_;
};

// Modulo 2^bits − 1, for a prime number of bits that does not divide N, 2^(power/N) is 2 to this power.
int rotationOf(std::int64_t power, std::uint64_t length, int bits);

}  // namespace culehmer
