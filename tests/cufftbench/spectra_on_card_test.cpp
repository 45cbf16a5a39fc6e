// What factoring asks of every GPU engine, on a real card.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <vector>

#include "cufftbench/choice/catalog.h"
#include "engine/fused/fused_family.h"
#include "engine/spectra.h"
#include "tests/engine/card.h"
#include "tests/engine/gmp_oracle.h"

namespace culehmer::test {
namespace {

Workload keeping(unsigned taps) {
  return {.registers = 2, .keepsSpectra = true, .spareBits = spareBitsFor(taps)};
}

// The fastest that has the workload's bits to spare.
EngineChoice choiceFor(const gpu::Device& card, const EngineFamily* family, std::uint64_t exponent,
                       Workload workload = {}) {
  const std::vector<Rating> ranking = Catalog({family}, card.info(), {}).builtInRanking(exponent, {family});
  const auto spares = [&](const Rating& rating) {
    return static_cast<double>(rating.largestExponent - exponent) >=
           workload.spareBits * static_cast<double>(rating.choice.length);
  };
  return ranking.at(std::ranges::find_if(ranking, spares) - ranking.begin()).choice;
}

std::unique_ptr<Engine> openOn(const std::shared_ptr<gpu::Device>& card, const EngineFamily* family,
                               std::uint64_t exponent, Workload workload) {
  return choiceFor(*card, family, exponent, workload).open(card, exponent, workload);
}

class FactoringOperations : public OnCard, public testing::WithParamInterface<const EngineFamily*> {
 protected:
  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t exponent, Workload workload) const {
    return openOn(card, GetParam(), exponent, workload);
  }
};

TEST_P(FactoringOperations, TriplesAndMultipliesAsGmpDoes) {
  expectTripling(*open(216091, {.triples = true}), 216091, 4200);
  expectKeptProducts(*open(216091, keeping(9)), 216091);
}

TEST_P(FactoringOperations, TriplesAndMultipliesAsGmpDoesAtTheWavefront) {
  constexpr std::uint64_t kExponent = 136279841;
  expectTripling(*open(kExponent, {.triples = true}), kExponent, 3);
  const auto engine = open(kExponent, keeping(241));
  expectKeptProducts(*engine, kExponent);
  expectConvolution(*engine, kExponent, 2, 4, 3);
}

TEST_P(FactoringOperations, ConvolvesAsGmpDoesAtEveryLength) {
  constexpr std::uint64_t kExponent = 216091;
  const Workload workload = keeping(512);
  const EngineChoice choice = choiceFor(*card, GetParam(), kExponent, workload);
  const auto engine = choice.open(card, kExponent, workload);
  const std::size_t most = GetParam()->spectraTraits(choice.length, choice.variant, card->info()).mostTerms;
  for (unsigned terms = 64; terms <= most; terms *= 2)
    expectConvolution(*engine, kExponent, terms / 4, terms - 1, 40);
}

INSTANTIATE_TEST_SUITE_P(Card, FactoringOperations, testing::ValuesIn(builtInFamilies()),
                         [](const auto& test) { return std::string(test.param->name()); });

// The rest hold work of the real size to its checksums and its round-off. They also print what it costs, in
// squarings of a PRP test, but expect nothing of that.

constexpr std::uint64_t kWavefront = 136279841;

template <class Work>
double microsecondsOf(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  const BatchReport report = work();
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
  EXPECT_EQ(report.checksumFault, 0U);
  EXPECT_LE(report.roundOff.max, kRoundOffLimit);
  return took.count();
}

// The slots of a second stage: the taps, a ring of terms, and a few more.
class Sweeper {
 public:
  static constexpr unsigned kOthers = 4;

  Sweeper(Engine& engine, unsigned taps, unsigned terms)
      : spectra_(engine.openSpectra(kOthers + taps + terms)), taps_(taps), terms_(terms) {
    std::iota(taps_.begin(), taps_.end(), kOthers);
    std::iota(terms_.begin(), terms_.end(), kOthers + taps);
    engine.write(0, randomResidue(kWavefront, 1));
    spectra_->load(kRatio, 0);
    for (Slot slot = 1; slot < kOthers + taps + terms; ++slot) spectra_->multiply(slot, slot - 1, slot - 1);
  }

  [[nodiscard]] std::span<const Slot> results() const {
    return std::span(terms_).first(terms_.size() - 2 * (taps_.size() - 1));
  }

  BatchReport convolve() {
    spectra_->convolve(results(), taps_, terms_);
    return spectra_->finish();
  }

  BatchReport takeResults() {
    for (const Slot result : results()) spectra_->multiply(kTotal, kTotal, result);
    return spectra_->finish();
  }

  BatchReport makeTerms() {
    for (Slot last = terms_.back(); const Slot term : results()) {
      spectra_->multiply(nextStep_, step_, kRatio);
      spectra_->multiply(term, std::exchange(last, term), step_);
      std::swap(step_, nextStep_);
    }
    std::ranges::rotate(terms_, terms_.begin() + std::ssize(results()));
    return spectra_->finish();
  }

 private:
  static constexpr Slot kRatio = 0;
  static constexpr Slot kTotal = 1;

  std::unique_ptr<Spectra> spectra_;
  std::vector<Slot> taps_, terms_;
  Slot step_ = 2;
  Slot nextStep_ = 3;
};

struct Stage2 {
  const EngineFamily* family;
  std::uint64_t gigabytes;
  unsigned taps;
};

class AtTheWavefront : public OnCard {
 protected:
  static constexpr unsigned kSteps = 2000;

  [[nodiscard]] std::unique_ptr<Engine> open(const EngineFamily* family, Workload workload) const {
    auto engine = openOn(card, family, kWavefront, workload);
    engine->write(0, randomResidue(kWavefront, 1));
    static_cast<void>(engine->square(0, kSteps / 10));
    return engine;
  }

  [[nodiscard]] double squaringOf(const EngineFamily* family) const {
    const auto engine = open(family, {.multiplies = true});
    return microsecondsOf([&] { return engine->square(0, kSteps); }) / kSteps;
  }

  void sweep(Stage2 stage) const {
    const double squaring = squaringOf(stage.family);
    const Workload workload = keeping(stage.taps);
    const EngineChoice choice = choiceFor(*card, stage.family, kWavefront, workload);
    const SpectraTraits traits = stage.family->spectraTraits(choice.length, choice.variant, card->info());
    const std::uint64_t bytes = std::min<std::uint64_t>(stage.gigabytes << 30, card->freeBytes() / 100 * 99);
    const std::uint64_t slots = (bytes - choice.bytesNeeded(workload)) / traits.slotBytes;
    if (slots < Sweeper::kOthers + 3 * stage.taps || traits.mostTerms < 2 * stage.taps)
      GTEST_SKIP() << "needs a GPU with more memory";
    const auto terms = std::min<std::uint64_t>(slots - Sweeper::kOthers - stage.taps, traits.mostTerms);

    const std::size_t freeBefore = card->freeBytes();
    const auto engine = open(stage.family, workload);
    const double own = microsecondsOf([&] { return engine->square(0, kSteps); }) / kSteps;
    Sweeper sweeper(*engine, stage.taps, static_cast<unsigned>(terms));
    static_cast<void>(sweeper.convolve());
    const RoundOff roundOff = sweeper.takeResults().roundOff;
    EXPECT_LE(freeBefore - card->freeBytes(), bytes);
    const double unit = squaring * static_cast<double>(sweeper.results().size());
    const double making = microsecondsOf([&] { return sweeper.makeTerms(); }) / unit;
    const double convolving = microsecondsOf([&] { return sweeper.convolve(); }) / unit;
    const double taking = microsecondsOf([&] { return sweeper.takeResults(); }) / unit;
    fmt::print("{}, whose squaring costs {:.2f}: {} taps, {} terms, {} results, round-off {:.3f}\n",
               choice.name(), own / squaring, stage.taps, terms, sweeper.results().size(), roundOff.max);
    fmt::print("a result costs {:.2f} for its term, {:.2f} to convolve and {:.2f} to take: {:.2f}\n", making,
               convolving, taking, making + convolving + taking);
  }
};

TEST_F(AtTheWavefront, TriplingAndKeptProductsHold) {
  for (const EngineFamily* family : {&fusedFamily(), &hybridFamily()}) {
    const double unit = squaringOf(family) * kSteps;
    auto engine = open(family, {.triples = true});
    const mpz_class bits = randomResidue(kSteps, 1);
    const double tripling = microsecondsOf([&] { return engine->squareAndTriple(0, kSteps, bits); });

    engine = open(family, {.keepsSpectra = true});
    const auto spectra = engine->openSpectra(2);
    const auto multiply = [&](unsigned count) {
      for (unsigned i = 0; i < count; ++i) spectra->multiply(0, 0, 1);
      return spectra->finish();
    };
    for (const Slot slot : {0U, 1U}) spectra->load(slot, 0);
    static_cast<void>(multiply(2));
    const double product = microsecondsOf([&] { return multiply(kSteps); });
    fmt::print("{}: a squaring takes {:.1f} us; one that triples costs {:.3f}, and a kept product {:.3f}\n",
               family->name(), unit / kSteps, tripling / unit, product / unit);
  }
}

TEST_F(AtTheWavefront, ASweepHoldsOnFusedIn78Gigabytes) { sweep({&fusedFamily(), 78, 241}); }
TEST_F(AtTheWavefront, ASweepHoldsOnHybridIn22Gigabytes) { sweep({&hybridFamily(), 22, 73}); }
TEST_F(AtTheWavefront, ASweepHoldsOnHybridIn7Gigabytes) { sweep({&hybridFamily(), 7, 25}); }

class FactoringOnLesserCard : public OnCard {
 protected:
  [[nodiscard]] gpu::DeviceLimits limits() const override { return kLesserCards.back(); }
};

TEST_F(FactoringOnLesserCard, TakesThePlainPaths) {
  constexpr std::uint64_t kExponent = 216091;
  expectTripling(*openOn(card, &hybridFamily(), kExponent, {.triples = true}), kExponent, 40);
  const auto engine = openOn(card, &hybridFamily(), kExponent, keeping(73));
  expectKeptProducts(*engine, kExponent);
  expectConvolution(*engine, kExponent, 73, 256, 40);
}

}  // namespace
}  // namespace culehmer::test
