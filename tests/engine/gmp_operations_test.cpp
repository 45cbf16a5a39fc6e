// The exact engine is the oracle of the others, so what it does for factoring is held to the definitions.
#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "engine/gmp/gmp_engine.h"
#include "engine/spectra.h"
#include "tests/engine/gmp_oracle.h"

namespace culehmer::test {
namespace {

class GmpOperations : public testing::Test {
 protected:
  static constexpr unsigned kExponent = 127;  // so that a product all but fills its limbs

  [[nodiscard]] mpz_class powerOf(const mpz_class& base, const mpz_class& power) const {
    mpz_class result;
    mpz_powm(result.get_mpz_t(), base.get_mpz_t(), power.get_mpz_t(), modulus.get_mpz_t());
    return result;
  }

  void put(Slot to, const mpz_class& value) {
    engine->write(0, value);
    spectra->load(to, 0);
  }

  mpz_class valueIn(Slot from) {
    spectra->store(0, from);
    return engine->read(0).get();
  }

  mpz_class modulus = (mpz_class(1) << kExponent) - 1;
  mpz_class x = randomResidue(kExponent, 1);
  std::unique_ptr<Engine> engine = makeGmpEngine(kExponent);
  std::unique_ptr<Spectra> spectra = engine->openSpectra(8);
};

TEST_F(GmpOperations, TripleWhereABitIsSet) {
  engine->write(0, x);
  EXPECT_EQ(engine->squareAndTriple(0, 9, 0b010110001).roundOff.products, 9U);
  EXPECT_EQ(engine->read(0).get(), powerOf(x, 512) * powerOf(3, 0b010110001) % modulus);
}

TEST_F(GmpOperations, MultiplyWhereABitIsSet) {
  engine->write(1, 12345);
  for (const int bits : {0, 1, 2, 12, 1001, 1023}) {
    engine->write(0, x);
    static_cast<void>(engine->squareAndMultiply(0, 10, bits, 1));
    EXPECT_EQ(engine->read(0).get(), powerOf(x, 1024) * powerOf(12345, bits) % modulus);
  }
}

TEST_F(GmpOperations, SetCopyAndMultiplySlots) {
  put(0, x);
  spectra->set(1, -7);
  spectra->copy(2, 0);
  spectra->multiply(0, 0, 1);
  EXPECT_EQ(valueIn(0), 7 * (modulus - x) % modulus);
  EXPECT_EQ(valueIn(2), x);
  EXPECT_EQ(spectra->finish().roundOff.products, 1U);
}

TEST_F(GmpOperations, ConvolveInPlaceWithZerosAndRepeats) {
  const std::vector<mpz_class> values{modulus - 1, modulus - 2, x, powerOf(x, 2), powerOf(x, 3), modulus - 3};
  for (Slot slot = 0; slot < values.size(); ++slot) put(slot, values[slot]);
  const std::vector<Slot> taps{0, 1, 2};
  const std::vector<Slot> terms{3, 4, 5, 5, 0, kZeroSlot, kZeroSlot, kZeroSlot, kZeroSlot, kZeroSlot};
  const std::vector<Slot> results{3, 4, 0, 6, 7, 1};
  spectra->convolve(results, taps, terms);
  for (int m = 0; const Slot result : results) {
    mpz_class sum;
    for (int k = -2; k <= 2; ++k) {
      if (const Slot term = terms[m + 2 + k]; term != kZeroSlot) sum += values[std::abs(k)] * values[term];
    }
    EXPECT_EQ(valueIn(result), sum % modulus) << m;
    ++m;
  }
}

TEST_F(GmpOperations, RefuseEmptySlotsAndTermsThatDoNotMatch) {
  spectra->set(0, 1);
  EXPECT_THROW(spectra->multiply(0, 0, 1), std::logic_error);
  EXPECT_THROW(spectra->set(8, 1), std::logic_error);
  const std::vector<Slot> two{0, 0};
  EXPECT_THROW(spectra->convolve(two, two, two), std::logic_error);
}

}  // namespace
}  // namespace culehmer::test
