#include "tests/engine/gmp_oracle.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <vector>

#include "engine/gmp/gmp_engine.h"
#include "engine/spectra.h"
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

mpz_class valueIn(Engine& engine, Spectra& spectra, Slot slot) {
  spectra.store(0, slot);
  return engine.read(0).get();
}

void takeProducts(Spectra& spectra) {
  constexpr Slot kX = 0;
  constexpr Slot kY = 1;
  constexpr Slot kZ = 2;
  constexpr Slot kW = 3;
  spectra.load(kX, 0);
  spectra.load(kY, 1);
  spectra.multiply(kZ, kX, kY);  // both are new, and outlast it
  spectra.multiply(kW, kX, kY);  // both have been factors
  spectra.multiply(kZ, kZ, kX);  // a new one, in place
  spectra.multiply(kZ, kY, kZ);
  spectra.multiply(kW, kZ, kW);  // two new ones, in place
  spectra.multiply(kY, kW, kY);  // over the factor
  spectra.multiply(kY, kY, kY);
  spectra.multiply(kW, kW, kW);
  spectra.copy(kX, kY);
  spectra.set(kY, -1000);
  spectra.multiply(kY, kX, kY);
  spectra.copy(kZ, kX);
  spectra.multiply(kZ, kZ, kW);
  spectra.multiply(kX, kY, kZ);
  spectra.store(0, kX);
}

// The result of the first terms. Those that meet the same tap are added first.
mpz_class sumAround(std::span<const Slot> taps, std::span<const Slot> terms,
                    const std::vector<mpz_class>& values) {
  const auto n = static_cast<int>(taps.size()) - 1;
  std::map<Slot, mpz_class> sumByTap;
  for (int k = -n; k <= n; ++k) {
    if (terms[n + k] != kZeroSlot) sumByTap[taps[std::abs(k)]] += values[terms[n + k]];
  }
  mpz_class sum;
  for (const auto& [tap, ofTerms] : sumByTap) sum += values[tap] * ofTerms;
  return sum;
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

void expectKeptProducts(Engine& engine, std::uint64_t exponent) {
  SCOPED_TRACE("products of spectra");
  expectSameAsGmp(engine, exponent, [](Engine& e) {
    const std::unique_ptr<Spectra> spectra = e.openSpectra(4);
    takeProducts(*spectra);
    BatchReport report = spectra->finish();
    report.roundOff.products -= e.length() == 0 ? 0 : 1;  // on a card, to store is to multiply by 1
    return report;
  });
}

double expectConvolution(Engine& engine, std::uint64_t exponent, unsigned taps, unsigned terms,
                         unsigned distinct) {
  SCOPED_TRACE(testing::Message() << engine.name() << " at " << engine.length() << " words, p = " << exponent
                                  << ", " << taps << " taps and " << terms << " terms");
  std::vector<Slot> results(terms - 2 * (taps - 1));
  std::iota(results.begin(), results.end(), 0);
  const std::unique_ptr<Spectra> spectra =
      engine.openSpectra(std::max<std::size_t>(results.size(), distinct));
  std::vector<mpz_class> values;
  for (Slot slot = 0; slot < distinct; ++slot) {
    engine.write(0, values.emplace_back(randomResidue(exponent, slot)));
    spectra->load(slot, 0);
  }
  std::mt19937 random(terms);
  std::vector<Slot> operands(taps + terms);
  for (Slot i = 0; i < operands.size(); ++i)
    operands[i] = i < distinct ? i : static_cast<Slot>(random() % distinct);
  operands[taps + terms / 3] = kZeroSlot;
  const std::span<const Slot> tapSlots = std::span(operands).first(taps);
  const std::span<const Slot> termSlots = std::span(operands).subspan(taps);
  spectra->convolve(results, tapSlots, termSlots);

  constexpr std::size_t kMostCompared = 7;
  const std::size_t compared = std::min(kMostCompared, results.size());
  for (std::size_t i = 0; i < compared; ++i) {
    const std::size_t m = i * (results.size() - 1) / std::max<std::size_t>(1, compared - 1);
    const mpz_class expected = Mersenne(exponent).reduce(sumAround(tapSlots, termSlots.subspan(m), values));
    EXPECT_TRUE(valueIn(engine, *spectra, results[m]) == expected) << "result " << m;
  }
  const BatchReport report = spectra->finish();
  EXPECT_EQ(report.checksumFault, 0U);
  EXPECT_LE(report.roundOff.max, kRoundOffLimit);
  return report.roundOff.max;
}

}  // namespace culehmer::test
