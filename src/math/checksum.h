// The small remainder by which a residue is followed from one checkpoint to the next (docs/using/checks.md).
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <stdexcept>

namespace culehmer {

// The product of the two largest safe primes under 2^31. Modulo that, ±2^a ± 2^b is 0 only if a − b is a
// multiple of a number near 2^60, so no two flipped bits of a residue cancel.
inline constexpr std::uint64_t kSealModulus = std::uint64_t{2'147'483'579} * 2'147'483'123;

// For a value that is not negative.
inline std::uint64_t sealOf(const mpz_class& value, std::uint64_t modulus = kSealModulus) {
  static_assert(GMP_NUMB_BITS == 64);
  const auto limbs = static_cast<mp_size_t>(mpz_size(value.get_mpz_t()));
  return mpn_mod_1(mpz_limbs_read(value.get_mpz_t()), limbs, modulus);
}

// A residue, and the seal that it must have. Whoever hands it on can see that it has not changed.
struct SealedResidue {
  mpz_class value;
  std::uint64_t seal = 0;
};

// A value is not what its checksum says. The message says where that was found.
class ChecksumFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace culehmer
