// The small remainder by which a residue is followed from one checkpoint to the next (docs/using/checks.md).
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace culehmer {

// Modulo 2^29 − 1 a product by a power of 2 is a rotation, and a flipped bit always changes a sum.
inline constexpr unsigned kChecksumBits = 29;
inline constexpr std::uint32_t kChecksumModulus = (1U << kChecksumBits) - 1;

// From 0 to kChecksumModulus − 1.
inline std::uint32_t checksumOf(const mpz_class& value) {
  return static_cast<std::uint32_t>(mpz_fdiv_ui(value.get_mpz_t(), kChecksumModulus));
}

// Of the number whose 32-bit words these are, the lowest first. It does without GMP.
std::uint32_t checksumOfBytes(std::string_view bytes);

// The product of the two largest safe primes under 2^31. Modulo that, ±2^a ± 2^b is 0 only if a − b is a
// multiple of a number near 2^60, so no two flipped bits of a residue cancel.
inline constexpr std::uint64_t kSealModulus = std::uint64_t{2'147'483'579} * 2'147'483'123;

// For a value that is not negative.
inline std::uint64_t sealOf(const mpz_class& value) {
  static_assert(GMP_NUMB_BITS == 64);
  const auto limbs = static_cast<mp_size_t>(mpz_size(value.get_mpz_t()));
  return mpn_mod_1(mpz_limbs_read(value.get_mpz_t()), limbs, kSealModulus);
}

// A residue, and the seal that it must have. Whoever hands it on can see that it has not changed.
struct SealedResidue {
  mpz_class value;
  std::uint32_t checksum = 0;
  std::uint64_t seal = 0;
};

// A value is not what its checksum says. The message says where that was found.
class ChecksumFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace culehmer
