#include "math/lucas_seal.h"

#include <gtest/gtest.h>

#include "math/checksum.h"
#include "math/mersenne.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

TEST(Checksum, OfBytesIsTheRemainderOfTheirNumber) {
  gmp_randclass bits(gmp_randinit_mt);
  for (unsigned size = 32; size < 2000; size += 32) {
    const mpz_class value = bits.get_z_bits(size);
    EXPECT_EQ(checksumOf(value), value % mersenneNumber(29));
    EXPECT_EQ(checksumOfBytes(Mersenne(size).toBytes(value)), value % mersenneNumber(29));
  }
}

TEST(LlPlace, FollowsTheIterationAndTheShift) {
  LlPlace place(trueTerm(521, 100, 7));
  place.advance(3);
  place.advance(4);
  EXPECT_EQ(place.iteration, 107U);
  EXPECT_EQ(place.shift, 7U * 128 % 521);
}

TEST(LlPlace, NoticesAnyFlippedBitOfEither) {
  for (const std::uint64_t shift : {0, 1, 520}) {
    for (unsigned bit = 0; bit < 64; ++bit) {
      for (std::uint64_t LlPlace::* const member : {&LlPlace::iteration, &LlPlace::shift}) {
        LlPlace place(trueTerm(521, 3, shift));
        place.*member ^= std::uint64_t{1} << bit;
        EXPECT_THROW(place.advance(10), ChecksumFailure) << bit;
      }
    }
  }
}

}  // namespace
}  // namespace culehmer::test
