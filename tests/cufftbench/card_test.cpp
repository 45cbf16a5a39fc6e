// Every GPU engine on a real card. A test's name ends with its family, so --gtest_filter picks one out.
#include "tests/engine/card.h"

#include <iostream>

#include "cufftbench/choice/catalog.h"
#include "cufftbench/search/search.h"
#include "engine/fused/fused_family.h"
#include "gpu/memory_test.h"
#include "math/mersenne.h"
#include "tests/engine/gmp_oracle.h"

namespace culehmer::test {
namespace {

class EveryFamily : public OnCard, public testing::WithParamInterface<const EngineFamily*> {
 protected:
  [[nodiscard]] EngineChoice best(std::uint64_t exponent) const {
    return Catalog(builtInFamilies(), card->info(), {}).best(exponent, {GetParam()}).value();
  }

  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t exponent) const {
    return best(exponent).open(card, exponent, {.multiplies = true});
  }
};

TEST_P(EveryFamily, AgreesWithGmpOnRandomFullSizeValues) {
  expectAllArithmetic(*open(6972593), 6972593);
  expectLucasLehmerSteps(*open(74207281), 74207281, 2, 55555555);
  expectLucasLehmerSteps(*open(136279841), 136279841, 2, 99999999);
  expectProduct(*open(136279841), 136279841);
}

// Residues after 10000 iterations, as in CUDALucas's self-test.
TEST_P(EveryFamily, GivesPublishedResidues) {
  const std::pair<std::uint64_t, std::uint64_t> cases[] = {
      {86243, 0x23992ccd735a03d9}, {1257787, 0x3f45bf9bea7213ea}, {20996011, 0x5fc58920a821da11}};
  for (const auto& [exponent, res64] : cases) {
    if (exponent < EngineChoice{GetParam(), GetParam()->lengths().front()}.smallestExponent()) continue;
    const Mersenne ring(exponent);
    const std::uint64_t shift = exponent / 3;
    const auto engine = open(exponent);
    EXPECT_EQ(engine->name(), GetParam()->name());
    engine->write(0, ring.shifted(4, shift));
    EXPECT_LE(engine->squareMinusTwo(0, 10000, shift).roundOff.max, kRoundOffLimit);
    EXPECT_EQ(low64(ring.unshifted(engine->read(0).get(), ring.shiftAfter(shift, 10000))), res64) << exponent;
  }
}

TEST_P(EveryFamily, KeepsItsKernelsWhenATestBesideItEnds) {
  constexpr std::uint64_t kExponent = 1257787;
  auto first = open(kExponent);
  const auto second = best(kExponent).open(card->openQueue(), kExponent);
  expectLucasLehmerSteps(*first, kExponent, 40, 1);
  first.reset();
  expectLucasLehmerSteps(*second, kExponent, 40, 2);
  expectLucasLehmerSteps(*open(kExponent), kExponent, 40, 3);
}

// Needs the card to itself.
TEST_P(EveryFamily, StaysWithinTheMemoryThatItAsksForAndGivesItBack) {
  constexpr std::uint64_t kExponent = 136279841;
  constexpr Workload kProof{.registers = 11, .multiplies = true};
  const EngineChoice choice = best(kExponent);
  // A reading counts only if all is given back, and the libraries keep some at first.
  for (int attempt = 0; attempt < 5; ++attempt) {
    const std::size_t before = card->freeBytes();
    auto engine = open(kExponent);
    for (const Register x : {0U, 1U}) engine->write(x, 4);
    static_cast<void>(engine->squareMinusTwo(0, 2, 0));
    const std::size_t used = before - card->freeBytes();
    for (Register x = 2; x < kProof.registers; ++x) engine->copy(x, 0);
    static_cast<void>(engine->multiply(0, 1));
    const std::size_t usedForProof = before - card->freeBytes();
    engine.reset();
    if (card->freeBytes() != before) continue;
    std::cout << static_cast<double>(used) / static_cast<double>(choice.length) << " bytes a word\n";
    EXPECT_LE(used, choice.bytesNeeded());
    EXPECT_LE(usedForProof, choice.bytesNeeded(kProof));
    return;
  }
  FAIL() << "the engine leaks the card's memory, or another program is using the card";
}

TEST_P(EveryFamily, AgreesWithGmpInEveryVariantThatASearchTriesFirst) {
  constexpr std::uint64_t kExponent = 20996011;
  const EngineChoice choice = best(kExponent);
  std::vector<EngineChoice> variants{choice};
  std::vector<gpu::KernelSource> sources;
  for (std::string& variant : GetParam()->variantsNear(choice.length, kUsualVariant, card->info())) {
    variants.push_back({GetParam(), choice.length, std::move(variant)});
    std::ranges::copy(variants.back().kernels(card->info()), std::back_inserter(sources));
  }
  card->prepare(sources);
  for (const EngineChoice& one : variants) {
    SCOPED_TRACE(one.variant);
    expectLucasLehmerSteps(*one.open(card, kExponent), kExponent, 2, 7);
  }
}

INSTANTIATE_TEST_SUITE_P(Card, EveryFamily, testing::ValuesIn(builtInFamilies()),
                         [](const auto& test) { return std::string(test.param->name()); });

class PlainLaunches : public EveryFamily {
 protected:
  [[nodiscard]] gpu::DeviceLimits limits() const override { return {.plainLaunches = true}; }
};

// With enough steps for the runs that are otherwise graphs.
TEST_P(PlainLaunches, GiveTheRightResidues) {
  expectLucasLehmerSteps(*open(1257787), 1257787, 600, 7);
  expectLucasLehmerSteps(*open(20996011), 20996011, 18, 9999999);
  expectProduct(*open(1257787), 1257787);
}

INSTANTIATE_TEST_SUITE_P(Card, PlainLaunches, testing::ValuesIn(builtInFamilies()),
                         [](const auto& test) { return std::string(test.param->name()); });

class LesserCard : public OnCard,
                   public testing::WithParamInterface<std::tuple<gpu::DeviceLimits, const EngineFamily*>> {
 protected:
  [[nodiscard]] gpu::DeviceLimits limits() const override { return std::get<0>(GetParam()); }
};

TEST_P(LesserCard, TakesThePlainPathsAndHasALengthForEveryExponent) {
  const Catalog catalog(builtInFamilies(), card->info(), {});
  const auto open = [&](std::uint64_t exponent) {
    return catalog.best(exponent, {std::get<1>(GetParam())})
        .value()
        .open(card, exponent, {.multiplies = true});
  };
  EXPECT_LE(card->info().multiprocessors, 2 * limits().multiprocessors);
  expectLucasLehmerSteps(*open(1257787), 1257787, 600, 4321);
  expectAllArithmetic(*open(1257787), 1257787);
  expectLucasLehmerSteps(*open(57885161), 57885161, 3, 4321);
  EXPECT_TRUE(catalog.best(4000000007, builtInFamilies()));
}

INSTANTIATE_TEST_SUITE_P(Card, LesserCard,
                         testing::Combine(testing::ValuesIn(kLesserCards),
                                          testing::ValuesIn(builtInFamilies())),
                         [](const auto& test) {
                           return std::to_string(std::get<0>(test.param).sharedBytesPerBlock >> 10) + "KiB_" +
                                  std::string(std::get<1>(test.param)->name());
                         });

// Its parameter is the number of multiprocessors. It takes a minute, and needs the card to itself.
class SearchOnCard : public OnCard, public testing::WithParamInterface<unsigned> {
 protected:
  [[nodiscard]] gpu::DeviceLimits limits() const override { return {80, 99 << 10, GetParam()}; }
};

TEST_P(SearchOnCard, FindsAPlanThatAgreesWithGmpAtItsLimit) {
  const Rating builtIn =
      Catalog(builtInFamilies(), card->info(), {}).builtInRatingOf({&hybridFamily(), 4608 * kK});
  const SearchOutcome outcome = searchPlans(
      card, builtIn,
      {.timeLimit = std::chrono::minutes(1),
       .tried = [](const SearchStep& step) { std::cout << step.overUsual << ' ' << step.variant << '\n'; },
       .warn = [](const std::string& line) { ADD_FAILURE() << line; },
       .stopWanted = [] { return false; }});
  const Rating best = outcome.best.value().rating;
  EXPECT_LE(best.largestExponent, builtIn.largestExponent);
  expectLucasLehmerSteps(*best.choice.open(card, best.largestExponent), best.largestExponent, 2, 7);
}

INSTANTIATE_TEST_SUITE_P(Card, SearchOnCard, testing::Values(24, 48));

TEST_F(OnCard, MemoryHoldsEveryPattern) {
  gpu::MemoryTest test(*card, 4);
  for (int i = 0; i < kernels::kMemoryPatterns; ++i)
    EXPECT_EQ(test.run(static_cast<kernels::MemoryPattern>(i), 4), 0U);
}

}  // namespace
}  // namespace culehmer::test
