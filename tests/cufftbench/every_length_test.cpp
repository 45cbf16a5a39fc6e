// Every plan of every GPU engine, on a real card. A case is named as in hybrid4096K, with _checksums,
// _shared or a lesser card's _99KiB after it. Most of the time goes on compiling, so run FillTheKernelCache
// first, or many shards.
#include <algorithm>

#include "cufftbench/choice/catalog.h"
#include "engine/gmp/gmp_engine.h"
#include "tests/engine/card.h"
#include "tests/engine/gmp_oracle.h"

namespace culehmer::test {
namespace {

struct Case {
  EngineChoice choice;
  std::uint64_t largestExponent = 0;
  bool checksums = false;
  gpu::DeviceLimits limits{};
  bool sharesCard = false;

  // Checksums are for Lucas-Lehmer alone.
  [[nodiscard]] Workload workload() const {
    return {.multiplies = !checksums, .checksums = checksums, .sharesCard = sharesCard};
  }

  [[nodiscard]] std::string name() const {
    const std::size_t sharedKiB = limits.sharedBytesPerBlock >> 10;
    return std::string(choice.family->name()) + lengthName(choice.length) +
           (sharedKiB != 0 ? "_" + std::to_string(sharedKiB) + "KiB" : "") + (checksums ? "_checksums" : "") +
           (sharesCard ? "_shared" : "");
  }
};

gpu::DeviceInfo cardWith(const gpu::DeviceLimits& limits) {
  gpu::DeviceInfo card;
  card.sharedBytesPerBlock = limits.sharedBytesPerBlock != 0 ? limits.sharedBytesPerBlock : SIZE_MAX;
  return card;
}

// Such kernels are also those of a card from before Hopper.
bool hasOtherKernelsWhenShared(const EngineChoice& choice) {
  gpu::DeviceInfo hopper = cardWith({});
  hopper.capability = 90;
  return choice.kernels(hopper).front().text() != choice.kernels(hopper, {.sharesCard = true}).front().text();
}

// A lesser card has cases only for the plans that no larger one uses.
std::vector<Case> allCases() {
  std::vector<gpu::DeviceLimits> cards{{}};
  cards.insert(cards.end(), kLesserCards.begin(), kLesserCards.end());
  std::vector<Case> cases;
  for (const EngineFamily* family : builtInFamilies()) {
    for (std::size_t i = 0; i < cards.size(); ++i) {
      for (const RatedLength& rated : family->ratings(cardWith(cards[i]))) {
        const EngineChoice choice{family, rated.length};
        const auto planOn = [&](std::size_t card) {
          return choice.kernels(cardWith(cards[card])).front().text();
        };
        if (!rated.isMeasured || (i != 0 && planOn(i) == planOn(i - 1))) continue;
        for (const bool checksums : {false, true})
          cases.push_back({choice, rated.largestExponent, checksums, cards[i]});
        if (i == 0 && hasOtherKernelsWhenShared(choice))
          cases.push_back({choice, rated.largestExponent, true, cards[i], true});
      }
    }
  }
  return cases;
}

void expectSound(const BatchReport& report) {
  EXPECT_LE(report.roundOff.max, kRoundOffLimit);
  EXPECT_EQ(report.checksumFault, 0U);
}

mpz_class afterStepsAtEdgeShifts(Engine& engine, std::uint64_t exponent, Workload workload) {
  SCOPED_TRACE(engine.name());
  engine.write(0, randomResidue(exponent, 1));
  for (const std::uint64_t shift : {std::uint64_t{0}, std::uint64_t{1}, exponent - 1}) {
    // Checksums follow the shift from the last write.
    if (shift != 0 && engine.hasChecksums()) engine.write(0, engine.read(0).get());
    expectSound(engine.squareMinusTwo(0, 18, shift));
  }
  if (workload.multiplies) {
    engine.copy(1, 0);
    expectSound(engine.square(0, 1));
    expectSound(engine.multiply(0, 1));
  }
  return engine.read(0).get();
}

class EveryLength : public OnCard, public testing::WithParamInterface<Case> {
 protected:
  [[nodiscard]] gpu::DeviceLimits limits() const override { return GetParam().limits; }

  // GMP where that is quick. Above, the first family is held against cuFFT, which shares the least with it,
  // and the others against the first. Past its lengths, cuFFT is held against a longer length of its own.
  [[nodiscard]] std::unique_ptr<Engine> referenceFor(std::uint64_t exponent) const {
    if (exponent < 2'000'000) return makeGmpEngine(exponent);
    const EngineChoice& tested = GetParam().choice;
    const Catalog catalog(builtInFamilies(), card->info(), {});
    Families others = builtInFamilies();
    const EngineFamily* const first = others.front();
    std::erase_if(others, [&](const EngineFamily* family) {
      return tested.family == first ? !family->traits().isLastResort : family != first;
    });
    std::optional<EngineChoice> reference = catalog.best(exponent, others);
    if (!reference) reference = catalog.best(exponent, {tested.family}, {tested.length});
    return reference.value().open(card, exponent, {.multiplies = true});
  }
};

TEST_P(EveryLength, AgreesWithAnotherEngineAtItsLargestAndSmallestExponent) {
  const EngineChoice& choice = GetParam().choice;
  const Workload workload = GetParam().workload();
  if (!choice.runsOn(card->info()) || 3 * choice.bytesNeeded(workload) > card->freeBytes())
    GTEST_SKIP() << "too large for this card";
  for (const std::uint64_t exponent : {GetParam().largestExponent, choice.smallestExponent() + 1}) {
    const mpz_class result =
        afterStepsAtEdgeShifts(*choice.open(card, exponent, workload), exponent, workload);
    EXPECT_TRUE(result == afterStepsAtEdgeShifts(*referenceFor(exponent), exponent, workload)) << exponent;
  }
}

INSTANTIATE_TEST_SUITE_P(Card, EveryLength, testing::ValuesIn(allCases()),
                         [](const auto& test) { return test.param.name(); });

class FillTheKernelCache : public OnCard,
                           public testing::WithParamInterface<std::tuple<const EngineFamily*, bool>> {};

TEST_P(FillTheKernelCache, EveryKernelCompilesOnAllCores) {
  const auto [family, checksums] = GetParam();
  std::vector<gpu::KernelSource> sources;
  for (const Case& one : allCases()) {
    if (one.choice.family != family || one.checksums != checksums || one.limits.capability != 0) continue;
    if (!one.choice.runsOn(card->info())) continue;
    std::ranges::copy(one.choice.kernels(card->info(), one.workload()), std::back_inserter(sources));
  }
  ASSERT_FALSE(sources.empty());
  EXPECT_NO_THROW(card->prepare(sources));
}

INSTANTIATE_TEST_SUITE_P(Card, FillTheKernelCache,
                         testing::Combine(testing::ValuesIn(builtInFamilies()), testing::Bool()),
                         [](const auto& test) {
                           return std::string(std::get<0>(test.param)->name()) +
                                  (std::get<1>(test.param) ? "_checksums" : "");
                         });

}  // namespace
}  // namespace culehmer::test
