// The engines on a real card, at every length that they choose from.
#include "tests/engine/card.h"

#include <iostream>

#include "cufftbench/choice/catalog.h"
#include "engine/gmp/gmp_engine.h"
#include "gpu/memory_test.h"
#include "math/mersenne.h"
#include "tests/engine/gmp_oracle.h"

namespace culehmer::test {
namespace {

mpz_class afterStepsAtEdgeShifts(Engine& engine, std::uint64_t exponent, const mpz_class& start) {
  engine.write(0, start);
  for (const std::uint64_t shift : {std::uint64_t{0}, std::uint64_t{1}, exponent - 1}) {
    EXPECT_LE(engine.squareMinusTwo(0, 18, shift).roundOff.max, kRoundOffLimit) << engine.name();
  }
  engine.copy(1, 0);
  EXPECT_LE(engine.square(0, 1).roundOff.max, kRoundOffLimit);
  EXPECT_LE(engine.multiply(0, 1).roundOff.max, kRoundOffLimit);
  return engine.read(0).get();
}

class EveryLength : public OnCard, public testing::WithParamInterface<Rating> {
 protected:
  // GMP where that is quick. Above, fused is held against cufft, and cufft against a fused length or, past
  // those, another of its own.
  [[nodiscard]] std::unique_ptr<Engine> referenceFor(std::uint64_t exponent) const {
    if (exponent < 2'000'000) return makeGmpEngine(exponent);
    const Method& method = GetParam().method;
    const Catalog catalog(card->info(), {});
    const EngineKind other = method.engine == EngineKind::kFused ? EngineKind::kCufft : EngineKind::kFused;
    std::optional<Method> reference = catalog.best(exponent, other, 0);
    if (!reference) reference = catalog.best(exponent, EngineKind::kCufft, method.length);
    return reference.value().open(card, exponent);
  }
};

TEST_P(EveryLength, AgreesWithAnotherEngineAtItsLargestAndSmallestExponent) {
  const Method& method = GetParam().method;
  if (!method.runsOn(card->info()) || 3 * method.bytesNeeded() > card->freeBytes())
    GTEST_SKIP() << "too large for this card";
  for (const std::uint64_t exponent : {GetParam().largestExponent, method.smallestExponent() + 1}) {
    const mpz_class start = randomResidue(exponent, 1);
    const mpz_class result = afterStepsAtEdgeShifts(*method.open(card, exponent), exponent, start);
    EXPECT_TRUE(result == afterStepsAtEdgeShifts(*referenceFor(exponent), exponent, start)) << exponent;
  }
}

INSTANTIATE_TEST_SUITE_P(Card, EveryLength, testing::ValuesIn(builtInRatings()), [](const auto& test) {
  return std::string(nameOf(test.param.method.engine)) + lengthName(test.param.method.length);
});

class BothEngines : public OnCard, public testing::WithParamInterface<EngineKind> {
 protected:
  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t exponent) const {
    return Catalog(card->info(), {}).best(exponent, GetParam(), 0).value().open(card, exponent);
  }
};

TEST_P(BothEngines, AgreeWithGmpOnRandomFullSizeValues) {
  expectAllArithmetic(*open(6972593), 6972593);
  expectLucasLehmerSteps(*open(74207281), 74207281, 2, 55555555);
  expectLucasLehmerSteps(*open(136279841), 136279841, 2, 99999999);
  expectProduct(*open(136279841), 136279841);
}

// Residues after 10000 iterations, as in CUDALucas's self-test.
TEST_P(BothEngines, GivePublishedResidues) {
  const std::pair<std::uint64_t, std::uint64_t> cases[] = {
      {86243, 0x23992ccd735a03d9}, {1257787, 0x3f45bf9bea7213ea}, {20996011, 0x5fc58920a821da11}};
  for (const auto& [exponent, res64] : cases) {
    const Mersenne ring(exponent);
    const std::uint64_t shift = exponent / 3;
    const auto engine = open(exponent);
    engine->write(0, ring.shifted(4, shift));
    EXPECT_LE(engine->squareMinusTwo(0, 10000, shift).roundOff.max, kRoundOffLimit);
    EXPECT_EQ(low64(ring.unshifted(engine->read(0).get(), ring.shiftAfter(shift, 10000))), res64) << exponent;
  }
}

TEST_P(BothEngines, StayWithinTheMemoryThatTheyAskFor) {
  constexpr std::uint64_t kExponent = 136279841;
  constexpr Workload kProof{.registers = 11, .multiplies = true};
  // A reading counts only if all is given back: the libraries keep some at first, and others may use the
  // card.
  for (int attempt = 0; attempt < 5; ++attempt) {
    const std::size_t before = card->freeBytes();
    auto engine = open(kExponent);
    const Method method{GetParam(), engine->length()};
    for (const Register x : {0U, 1U}) engine->write(x, 4);
    static_cast<void>(engine->squareMinusTwo(0, 2, 0));
    const std::size_t used = before - card->freeBytes();
    for (Register x = 2; x < kProof.registers; ++x) engine->copy(x, 0);
    static_cast<void>(engine->multiply(0, 1));
    const std::size_t usedForProof = before - card->freeBytes();
    engine.reset();
    if (card->freeBytes() != before) continue;
    std::cout << static_cast<double>(used) / static_cast<double>(method.length) << " bytes a word\n";
    EXPECT_LE(used, method.bytesNeeded());
    EXPECT_LE(usedForProof, method.bytesNeeded(kProof));
    return;
  }
  GTEST_SKIP() << "another program is using the card's memory";
}

INSTANTIATE_TEST_SUITE_P(Card, BothEngines, testing::Values(EngineKind::kFused, EngineKind::kCufft),
                         [](const auto& test) { return std::string(nameOf(test.param)); });

// The card passes for an A100-class one with a games card's shared memory and few multiprocessors, or for a
// Turing.
class LesserCard : public OnCard, public testing::WithParamInterface<gpu::DeviceLimits> {
 protected:
  [[nodiscard]] gpu::DeviceLimits limits() const override { return GetParam(); }
};

TEST_P(LesserCard, TakesThePlainPathsAndTurnsToCufftWhereFusedDoesNotFit) {
  const Catalog catalog(card->info(), {});
  EXPECT_LE(card->info().multiprocessors, 2 * GetParam().multiprocessors);
  for (const std::uint64_t exponent : {1257787, 57885161}) {
    const Method method = catalog.best(exponent, EngineKind::kFused, 0).value();
    expectLucasLehmerSteps(*method.open(card, exponent), exponent, exponent < 2'000'000 ? 600 : 3, 4321);
  }
  EXPECT_EQ(catalog.best(400000009, EngineKind::kAuto, 0).value().engine, EngineKind::kCufft);
  expectAllArithmetic(*Method{.length = 64 * kK}.open(card, 1000003), 1000003);
}

INSTANTIATE_TEST_SUITE_P(Card, LesserCard,
                         testing::Values(gpu::DeviceLimits{80, 99 << 10, 8},
                                         gpu::DeviceLimits{75, 64 << 10, 8}),
                         [](const auto& test) { return std::to_string(test.param.capability); });

TEST_F(OnCard, EveryVariantAgreesWithGmp) {
  constexpr std::uint64_t kExponent = 50000017;
  for (std::size_t i = 0; i < kVariantNames.size(); ++i) {
    const Method method{EngineKind::kFused, 2880 * kK, static_cast<Variant>(i)};
    if (method.runsOn(card->info())) expectLucasLehmerSteps(*method.open(card, kExponent), kExponent, 2, 7);
  }
}

TEST_F(OnCard, MemoryHoldsEveryPattern) {
  gpu::MemoryTest test(*card, 4);
  for (int i = 0; i < kernels::kMemoryPatterns; ++i)
    EXPECT_EQ(test.run(static_cast<kernels::MemoryPattern>(i), 4), 0U);
}

}  // namespace
}  // namespace culehmer::test
