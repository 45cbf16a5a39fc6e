#include "engine/gmp/gmp_engine.h"

#include <gtest/gtest.h>

#include <random>

#include "support/reference.h"

namespace culehmer::test {
namespace {

TEST(GmpEngine, FollowsTheSequenceAtAnyShiftAndInAnyBatches) {
  std::mt19937 random(2);
  for (const unsigned exponent : {3U, 31U, 61U, 67U, 127U, 1277U}) {
    const auto engine = makeGmpEngine(exponent);
    std::uint64_t shift = random() % exponent;
    engine->write(0, trueTerm(exponent, 0, shift).shifted);
    for (std::uint64_t iteration = 0; iteration < 200;) {
      const std::uint64_t count = random() % 30;
      EXPECT_EQ(engine->squareMinusTwo(0, count, shift).roundOff.max, 0);
      iteration += count;
      for (std::uint64_t i = 0; i < count; ++i) shift = 2 * shift % exponent;
      ASSERT_EQ(engine->read(0).get(), trueTerm(exponent, iteration, shift).shifted) << exponent;
    }
  }
}

TEST(GmpEngine, SquaresMultipliesAndCopiesInSeparateRegisters) {
  const auto engine = makeGmpEngine(521);
  engine->write(0, 3);
  engine->copy(5, 0);
  std::future<mpz_class> before = engine->read(0);
  EXPECT_EQ(engine->square(0, 20).roundOff.products, 20U);
  EXPECT_EQ(engine->multiply(0, 5).roundOff.products, 1U);

  mpz_class expected;
  mpz_powm_ui(expected.get_mpz_t(), mpz_class(3).get_mpz_t(), (1 << 20) + 1, mersenneNumber(521).get_mpz_t());
  EXPECT_EQ(engine->read(0).get(), expected);
  EXPECT_EQ(engine->read(5).get(), 3);
  EXPECT_EQ(before.get(), 3);
}

}  // namespace
}  // namespace culehmer::test
