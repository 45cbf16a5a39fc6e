#include "math/mersenne.h"

#include <gtest/gtest.h>

namespace culehmer {
namespace {

mpz_class modulo(const mpz_class& value, unsigned exponent) {
  const mpz_class modulus = (mpz_class(1) << exponent) - 1;
  return (value % modulus + modulus) % modulus;
}

TEST(Mersenne, ReducesEverySmallIntegerAsDivisionDoes) {
  for (const unsigned exponent : {2U, 3U, 7U}) {
    for (int value = -1000; value <= 1000; ++value) {
      EXPECT_EQ(Mersenne(exponent).reduce(value), modulo(value, exponent)) << value;
    }
  }
}

TEST(Mersenne, ShiftsMultiplyAndDivideByPowersOfTwo) {
  constexpr unsigned kExponent = 521;
  const Mersenne ring(kExponent);
  gmp_randclass random(gmp_randinit_mt);
  random.seed(1);
  for (const unsigned shift : {0U, 1U, 64U, 520U, 521U, 2000U}) {
    const mpz_class value = ring.reduce(random.get_z_bits(kExponent));
    EXPECT_EQ(ring.shifted(value, shift), modulo(value << shift, kExponent));
    EXPECT_EQ(ring.unshifted(ring.shifted(value, shift), shift), value);
  }
}

TEST(Mersenne, ShiftDoublesWithEachSquaring) {
  constexpr std::uint64_t kExponent = 4294967291;
  std::uint64_t shift = kExponent - 5;
  for (int squarings = 0; squarings < 200; ++squarings, shift = 2 * shift % kExponent) {
    EXPECT_EQ(Mersenne(kExponent).shiftAfter(kExponent - 5, squarings), shift);
  }
}

TEST(Mersenne, Low64KeepsAllSixtyFourBits) {
  EXPECT_EQ(low64(mpz_class("123fedcba9876543210", 16)), 0xfedcba9876543210);
  EXPECT_EQ(low64(0), 0U);
}

}  // namespace
}  // namespace culehmer
