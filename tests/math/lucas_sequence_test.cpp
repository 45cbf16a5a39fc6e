#include "math/lucas_sequence.h"

#include <gtest/gtest.h>

#include "math/mersenne.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

TEST(LucasSequence, Res64IsTheSameAtEveryShift) {
  for (const unsigned exponent : {5U, 61U, 67U, 131U}) {
    const std::uint64_t expected = low64(trueTerm(exponent, exponent - 3).shifted);
    for (unsigned shift = 0; shift < exponent; ++shift) {
      EXPECT_EQ(res64(trueTerm(exponent, exponent - 3, shift)), expected) << exponent << ' ' << shift;
    }
  }
}

TEST(LucasSequence, StartsFromFourAtEveryShift) {
  for (unsigned shift = 0; shift < 89; ++shift) {
    EXPECT_EQ(firstTerm(89, shift).shifted, trueTerm(89, 0, shift).shifted);
  }
}

TEST(LucasSequence, OnlyTheFourDeadEndsAreStuck) {
  for (unsigned shift = 0; shift < 67; ++shift) {
    for (int value = -9; value <= 9; ++value) {
      const bool isDeadEnd = value == 0 || value == 2 || value == -2 || value == -1;
      EXPECT_EQ(isStuck(termHolding(value, 67, 30, shift)), isDeadEnd) << value << ' ' << shift;
    }
  }
  EXPECT_FALSE(isStuck(termHolding(0, 67, 65, 3)));
  EXPECT_TRUE(isStuck(termHolding(2, 67, 65, 3)));
}

TEST(LucasSequence, APrimePassesThroughARootOfTwo) {
  for (const unsigned exponent : {3U, 5U, 7U, 13U, 89U, 107U, 127U, 521U}) {
    EXPECT_TRUE(isRootOfTwo(trueTerm(exponent, exponent - 3, exponent - 1))) << exponent;
  }
  EXPECT_FALSE(isRootOfTwo(trueTerm(67, 64, 5)));
  EXPECT_FALSE(isRootOfTwo(trueTerm(127, 123, 5)));
}

TEST(LucasSequence, EveryTrueTermPassesEveryCheck) {
  for (const unsigned exponent : {3U, 5U, 11U, 23U, 29U, 83U, 127U, 131U}) {
    for (unsigned iteration = 0; iteration <= exponent - 2; ++iteration) {
      const LlTerm term = trueTerm(exponent, iteration, iteration);
      EXPECT_TRUE(passesJacobiCheckForGood(term) && !isStuck(term)) << exponent << ' ' << iteration;
    }
  }
}

TEST(LucasSequence, TheJacobiCheckCatchesHalfOfAllBitFlips) {
  constexpr unsigned kExponent = 1279;
  const LlTerm sound = trueTerm(kExponent, 500, 77);
  int caught = 0;
  int caughtForGood = 0;
  for (unsigned bit = 0; bit < kExponent; ++bit) {
    LlTerm damaged = sound;
    mpz_combit(damaged.shifted.get_mpz_t(), bit);
    caught += passesJacobiCheck(damaged) ? 0 : 1;
    caughtForGood += passesJacobiCheckForGood(damaged) ? 0 : 1;
  }
  EXPECT_NEAR(caught, kExponent * 0.5, kExponent * 0.05);
  EXPECT_NEAR(caughtForGood, kExponent * 0.75, kExponent * 0.05);
}

TEST(LucasSequence, AFirstTermMustBeFour) { EXPECT_FALSE(passesJacobiCheck(termHolding(5, 89, 0, 7))); }

}  // namespace
}  // namespace culehmer::test
