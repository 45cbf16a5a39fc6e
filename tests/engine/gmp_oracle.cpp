#include "tests/engine/gmp_oracle.h"

#include <gtest/gtest.h>

#include "engine/gmp/gmp_engine.h"
#include "math/mersenne.h"

namespace culehmer::test {
namespace {

// `work` takes an engine with random values in registers 0 and 1, and leaves its result in register 0.
template <class Work>
void expectSameAsGmp(Engine& engine, std::uint64_t exponent, Work work) {
  SCOPED_TRACE(testing::Message() << engine.name() << " at " << engine.length()
                                  << " words, p = " << exponent);
  const auto exact = makeGmpEngine(exponent);
  for (const Register x : {0U, 1U}) {
    const mpz_class value = randomResidue(exponent, x);
    exact->write(x, value);
    engine.write(x, value);
  }
  const auto [roundOff, checksumFault] = work(engine);
  EXPECT_EQ(checksumFault, 0U);
  EXPECT_EQ(roundOff.products, work(*exact).roundOff.products);
  EXPECT_GT(roundOff.mean(), 0);
  EXPECT_LE(roundOff.mean(), roundOff.max);
  EXPECT_LE(roundOff.max, kRoundOffLimit);
  EXPECT_EQ(engine.readLow64(0).get(), low64(exact->read(0).get()));
  // Not EXPECT_EQ, which would print millions of digits.
  EXPECT_TRUE(engine.read(0).get() == exact->read(0).get());
}

}  // namespace

mpz_class randomResidue(std::uint64_t exponent, unsigned seed) {
  gmp_randclass random(gmp_randinit_mt);
  random.seed(seed);
  return Mersenne(exponent).reduce(random.get_z_bits(static_cast<mp_bitcnt_t>(exponent)));
}

void expectLucasLehmerSteps(Engine& engine, std::uint64_t exponent, std::uint64_t steps,
                            std::uint64_t shift) {
  SCOPED_TRACE(testing::Message() << steps << " steps from shift " << shift);
  expectSameAsGmp(engine, exponent, [&](Engine& e) { return e.squareMinusTwo(0, steps, shift); });
}

void expectSquarings(Engine& engine, std::uint64_t exponent, std::uint64_t count) {
  SCOPED_TRACE("squarings");
  expectSameAsGmp(engine, exponent, [&](Engine& e) { return e.square(0, count); });
}

void expectProduct(Engine& engine, std::uint64_t exponent) {
  SCOPED_TRACE("a product");
  expectSameAsGmp(engine, exponent, [](Engine& e) { return e.multiply(0, 1); });
}

void expectPower(Engine& engine, std::uint64_t exponent, std::uint64_t count, const mpz_class& bits) {
  SCOPED_TRACE(testing::Message() << count << " squarings with products at " << bits);
  expectSameAsGmp(engine, exponent, [&](Engine& e) { return e.squareAndMultiply(0, count, bits, 1); });
}

void expectTripling(Engine& engine, std::uint64_t exponent, std::uint64_t count) {
  SCOPED_TRACE(testing::Message() << count << " squarings that triple");
  const mpz_class bits = randomResidue(count, 3) | 1;
  expectSameAsGmp(engine, exponent, [&](Engine& e) { return e.squareAndTriple(0, count, bits); });
}

void expectAllArithmetic(Engine& engine, std::uint64_t exponent) {
  for (const std::uint64_t shift : {std::uint64_t{0}, std::uint64_t{1}, exponent - 1, exponent / 2}) {
    expectLucasLehmerSteps(engine, exponent, 3, shift);
  }
  expectSquarings(engine, exponent, 2);
  expectProduct(engine, exponent);
  expectPower(engine, exponent, 4, 0b0110);
}

}  // namespace culehmer::test
