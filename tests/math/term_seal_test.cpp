#include "math/term_seal.h"

#include <gtest/gtest.h>

#include "math/checksum.h"
#include "math/mersenne.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

TEST(Seal, IsTheRemainderOfOneLongNumber) {
  gmp_randclass bits(gmp_randinit_mt);
  const mpz_class modulus(std::to_string(kSealModulus));
  for (unsigned size = 32; size < 2000; size += 32) {
    const LlTerm term{2003, 700, size, bits.get_z_bits(size)};
    const mpz_class number = ((((term.shifted << 64) + 700) << 64) + size) << 64;
    EXPECT_EQ(sealOf(term.shifted), low64(term.shifted % modulus));
    EXPECT_EQ(presentSeal(term), low64(number % modulus));
    EXPECT_EQ(Place(2003, 700, size).sealWith(sealOf(term.shifted)), presentSeal(term));
  }
}

TEST(Seal, NoTwoFlippedBitsOfATermOrItsSealCancel) {
  constexpr unsigned kExponent = 127;
  const auto flipped = [](LlTerm term, unsigned bit) {
    const std::uint64_t mask = std::uint64_t{1} << bit % 64;
    if (bit / 64 == 0) term.seal = term.seal.value() ^ mask;
    if (bit / 64 == 1) term.shift ^= mask;
    if (bit / 64 == 2) term.iteration ^= mask;
    if (bit / 64 >= 3) term.shifted ^= mpz_class(1) << (bit - 192);
    return term;
  };
  const LlTerm good = sealed(trueTerm(kExponent, 100, 7));
  for (unsigned first = 0; first < 192 + kExponent; ++first) {
    for (unsigned second = 0; second < first; ++second) {
      ASSERT_FALSE(isIntact(flipped(flipped(good, first), second))) << first << ' ' << second;
    }
  }
}

TEST(Place, FollowsTheIterationAndTheShift) {
  Place place(521, 100, 7);
  place.advance(3);
  place.advance(4);
  EXPECT_EQ(place.iteration, 107U);
  EXPECT_EQ(place.shift, 7U * 128 % 521);
}

TEST(Place, NoticesAnyFlippedBitOfEither) {
  for (const std::uint64_t shift : {0, 1, 520}) {
    for (unsigned bit = 0; bit < 64; ++bit) {
      for (std::uint64_t Place::* const member : {&Place::iteration, &Place::shift}) {
        Place place(521, 3, shift);
        place.*member ^= std::uint64_t{1} << bit;
        EXPECT_THROW(place.advance(10), ChecksumFailure) << bit;
      }
    }
  }
}

}  // namespace
}  // namespace culehmer::test
