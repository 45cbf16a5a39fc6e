// Both stages of P−1, on exact arithmetic that poses as a card.
#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "engine/gmp/gmp_engine.h"
#include "engine/spectra.h"
#include "kinds/pminus1/pminus1.h"
#include "kinds/pminus1/stage2_plan.h"
#include "kinds/pminus1/sweeper.h"
#include "support/reference.h"
#include "test_bench.h"

namespace culehmer::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// What a pretend card has to offer, and what it does after each product.
struct PretendCard : EngineSource {
  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override;
  std::unique_ptr<Engine> openOther(std::uint64_t /*exponent*/, std::string_view /*first*/) override {
    return nullptr;
  }
  bool passOverLast() override { return false; }
  void rememberPassedOver() override {}
  EngineOutlook outlook(std::uint64_t /*exponent*/, const LengthFloor& /*floor*/,
                        Workload /*workload*/) override {
    return {1, 1000, freeSlots, 0, 1, 2048, 1.6, 0.25};
  }

  // Returns whether the product has gone wrong.
  bool afterProduct() { return strike && strike(++products); }

  std::uint64_t freeSlots = 1000;
  bool hasChecksums = true;
  bool refusesSpectra = false;
  std::function<bool(std::uint64_t product)> strike = [](std::uint64_t /*product*/) { return false; };
  std::uint64_t products = 0;
  std::uint64_t squarings = 0;  // of stage 1
};

class PretendSpectra final : public Spectra {
 public:
  PretendSpectra(PretendCard& card, std::unique_ptr<Spectra> exact) : card_(card), exact_(std::move(exact)) {}

  void load(Slot to, Register from) override { exact_->load(to, from); }
  void store(Register to, Slot from) override { exact_->store(to, from); }
  void set(Slot to, int value) override { exact_->set(to, value); }
  void copy(Slot to, Slot from) override { exact_->copy(to, from); }

  void multiply(Slot to, Slot a, Slot b) override {
    exact_->multiply(to, a, b);
    if (!card_.afterProduct()) return;
    exact_->set(to, 7);
    fault_ = card_.products;
  }

  void convolve(std::span<const Slot> to, std::span<const Slot> taps, std::span<const Slot> terms) override {
    exact_->convolve(to, taps, terms);
  }

  BatchReport finish() override { return {exact_->finish().roundOff, fault_}; }

 private:
  PretendCard& card_;
  std::unique_ptr<Spectra> exact_;
  std::uint64_t fault_ = 0;
};

class PretendEngine final : public Engine {
 public:
  PretendEngine(PretendCard& card, std::uint64_t exponent) : card_(card), exact_(makeGmpEngine(exponent)) {}

  [[nodiscard]] std::string_view name() const override { return "pretend"; }
  [[nodiscard]] std::uint64_t length() const override { return 1024; }
  [[nodiscard]] bool hasChecksums() const override { return card_.hasChecksums; }

  void write(Register to, const mpz_class& residue) override { exact_->write(to, residue); }
  std::future<mpz_class> read(Register from) override { return exact_->read(from); }
  void copy(Register /*to*/, Register /*from*/) override { throw std::logic_error("not asked for"); }
  BatchReport square(Register /*x*/, std::uint64_t /*count*/) override {
    throw std::logic_error("not asked for");
  }
  BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t /*shift*/) override {
    return square(x, count);
  }
  BatchReport multiply(Register x, Register /*factor*/) override { return square(x, 1); }

  BatchReport squareAndTriple(Register x, std::uint64_t count, const mpz_class& bits) override {
    BatchReport report = exact_->squareAndTriple(x, count, bits);
    for (std::uint64_t i = 0; i < count; ++i, ++card_.squarings) {
      if (!card_.afterProduct()) continue;
      exact_->write(x, 7);
      report.checksumFault = card_.products;
    }
    return report;
  }

  std::unique_ptr<Spectra> openSpectra(std::size_t slots) override {
    if (card_.refusesSpectra) throw PlanRefused("its kernels do not compile");
    if (slots > card_.freeSlots) throw CardBusy("the memory has gone");
    return std::make_unique<PretendSpectra>(card_, exact_->openSpectra(slots));
  }

 private:
  PretendCard& card_;
  std::unique_ptr<Engine> exact_;
};

std::unique_ptr<Engine> PretendCard::open(std::uint64_t exponent, const LengthFloor& /*floor*/,
                                          Workload /*workload*/) {
  return std::make_unique<PretendEngine>(*this, exponent);
}

// M1289 has the factor 108817410937 = 2kp + 1, with k = 2² · 3 · 13 · 270577.
constexpr std::uint64_t kExponent = 1289;
constexpr Bounds kLeast{13, 270577};
const std::string kFactor = "108817410937";

class Pm1 : public ::testing::Test {
 protected:
  Pm1() { user.wanted.reportIterations = 1000; }

  // One start of the program.
  std::optional<Pm1Result> start(std::uint64_t exponent, Bounds bounds, std::vector<std::string> known = {}) {
    user.stop = false;
    const auto memory = [] { return MemoryShare{.limit = 1000}; };
    PMinus1 factoring({{exponent, 20, 1}, bounds, std::move(known), false, memory},
                      TestFiles{folder.path(), exponent}, card, user);
    return unlessStopped([&] { return factoring.run(); });
  }

  Pm1Result run(std::uint64_t exponent, Bounds bounds, std::vector<std::string> known = {}) {
    return start(exponent, bounds, std::move(known)).value();
  }

  void after(std::uint64_t products, const std::function<bool()>& happen) {
    card.strike = [at = card.products + products, happen](std::uint64_t now) {
      return now == at && happen();
    };
  }

  void stopAfter(std::uint64_t products) {
    after(products, [this] { return !(user.stop = true); });
  }

  [[nodiscard]] Pm1Checkpoint saved(std::uint64_t exponent, unsigned stage) {
    return Pm1Store(stageSaves({folder.path(), exponent}, stage), user.warner()).load().at(0);
  }

  void forgetSaves(std::uint64_t exponent) { remove_all(TestFiles{folder.path(), exponent}.named("pm1")); }

  Folder folder;
  PretendCard card;
  NoteTaker user;
};

// The residues come from Python's integers.
TEST_F(Pm1, Stage1GivesTheKnownResidues) {
  const Pm1Result result = run(1277, {1000, 1000});
  EXPECT_EQ(result.stage1Res64, 0x55438224FF57D282U);
  EXPECT_THAT(result.factors, IsEmpty());
  EXPECT_EQ(result.covered, (Bounds{1000, 1000}));
  EXPECT_EQ(card.squarings, 1450U);
  EXPECT_EQ(run(400381, {500, 500}).stage1Res64, 0x8EB02F6CFCFE4958U);
}

TEST_F(Pm1, FindsEachSmallKnownFactorAtItsLeastBoundsAndMissesItJustUnderThem) {
  std::istringstream table(sourceFile("tests/data/factors.tsv"));
  std::string rest;
  std::getline(table, rest);
  user.wanted.checkpointIterations.reset();
  int rows = 0;
  std::uint64_t exponent = 0;
  std::string factor;
  for (Bounds least; table >> exponent >> factor >> least.b1 >> least.b2 && std::getline(table, rest);) {
    if (exponent > 50'000) continue;
    ++rows;
    Pm1Result result = run(exponent, least);
    if (result.covered != least) result = run(exponent, least, result.factors);  // stage 1 found others
    EXPECT_THAT(result.factors, Contains(factor)) << exponent;
    if (exponent > 20'000) continue;
    EXPECT_THAT(run(exponent, {least.b1 - 1, least.b1 - 1}).factors, ::testing::Not(Contains(factor)));
  }
  EXPECT_EQ(rows, 9);
}

TEST_F(Pm1, AFactorInStage1CallsStage2Off) {
  const Pm1Result result = run(1097, {1000, kLargestB2});
  EXPECT_THAT(result.factors, ElementsAre("980719", "4666639"));
  EXPECT_EQ(result.covered, (Bounds{1000, 1000}));
  EXPECT_THAT(run(1097, {1000, 1000}, {"980719"}).factors, ElementsAre("4666639"));
}

TEST_F(Pm1, StopsAnywhereAndGoesOnWithOtherMemory) {
  std::mt19937_64 random(7);
  user.wanted.checkpointIterations.reset();
  for (int trial = 0; trial < 5; ++trial, forgetSaves(kExponent)) {
    std::optional<Pm1Result> result;
    int stops = 0;
    for (; !result; ++stops) {
      card.freeSlots = 30 + random() % 300;
      stopAfter(1 + random() % (stops == 0 ? 20 : 3000));
      result = start(kExponent, kLeast);
    }
    EXPECT_GT(stops, 2);
    EXPECT_THAT(result->factors, Contains(kFactor));
    EXPECT_EQ(result->covered, kLeast);
  }
}

TEST_F(Pm1, AFaultInEitherStageOrTheSetUpIsCountedAndLosesNothing) {
  const Bounds bounds{300, 30'000};
  run(1277, bounds);
  const mpz_class first = saved(1277, 1).term.value;
  const std::uint64_t all = card.products;
  for (const std::uint64_t at : {std::uint64_t{5}, card.squarings + 20, all - 300, all}) {
    forgetSaves(1277);
    after(at, [] { return true; });
    EXPECT_EQ(run(1277, bounds).ran.errors.checksum, 1U) << at;
    EXPECT_EQ(saved(1277, 1).term.value, first);
  }
  card.freeSlots = 100;
  for (const std::uint64_t at : {100, 2500}) {
    forgetSaves(kExponent);
    after(at, [] { return true; });
    const Pm1Result result = run(kExponent, kLeast);
    EXPECT_THAT(result.factors, Contains(kFactor));
    EXPECT_EQ(result.ran.errors.checksum, 1U);
  }
}

TEST_F(Pm1, MakesDoWithLessIfTheMemoryIsTaken) {
  after(2000, [&]() -> bool {
    card.freeSlots = 40;
    throw CardBusy("another program has the memory");
  });
  const Pm1Result result = run(kExponent, kLeast);
  EXPECT_THAT(result.factors, Contains(kFactor));
  EXPECT_EQ(result.ran.errors.faults(), 0U);
  EXPECT_THAT(user.heard, HasSubstr("and keeps 40 residues"));
}

TEST_F(Pm1, WithTooLittleMemoryItReportsStage1Alone) {
  card.freeSlots = 8;
  for (const std::uint64_t b2 : {0, 1'000'000}) {
    user.heard.clear();
    EXPECT_EQ(run(1277, {100, b2}).covered, (Bounds{100, 100}));
    EXPECT_THAT(user.heard,
                HasSubstr("too little memory for stage 2 of M1277, so its result is for stage 1"));
  }
}

TEST_F(Pm1, AHigherB2NeedsNoSecondStage1) {
  EXPECT_THAT(run(kExponent, {13, 20'000}).factors, IsEmpty());
  const std::uint64_t squarings = card.squarings;
  EXPECT_THAT(run(kExponent, kLeast).factors, Contains(kFactor));
  EXPECT_EQ(card.squarings, squarings);
}

TEST_F(Pm1, AnotherB1StartsAfresh) {
  run(kExponent, {12, kLeast.b2});
  EXPECT_THAT(run(kExponent, kLeast).factors, Contains(kFactor));
  EXPECT_THAT(user.heard, HasSubstr("has B1 = 12, so this one starts afresh"));
}

TEST_F(Pm1, ChosenBoundsStayWhenTheMemoryChanges) {
  stopAfter(10);
  ASSERT_FALSE(start(9689, {}));
  const std::uint64_t b1 = saved(9689, 1).bounds.b1;
  card.freeSlots = 0;
  EXPECT_EQ(run(9689, {}).covered.b1, b1);
}

TEST_F(Pm1, AB1ThatSuitedAGivenB2IsNotTakenForTheBest) {
  const std::uint64_t matching = run(9689, {0, 100}).covered.b1;
  EXPECT_GT(run(9689, {}).covered.b1, matching);
}

TEST_F(Pm1, AFailureOfStage2LosesNoFactorOfStage1) {
  card.refusesSpectra = true;
  EXPECT_THAT(run(1097, {1000, 100'000}).factors, ElementsAre("980719", "4666639"));
  EXPECT_THROW(run(1277, {1000, 100'000}), PlanRefused);
}

TEST_F(Pm1, NeverRunsUnchecked) {
  card.hasChecksums = false;
  EXPECT_THROW(start(1277, {100, 1000}), UnfitWork);
  EXPECT_EQ(card.products, 0U);
}

TEST_F(Pm1, ADamagedSaveIsSetAsideForTheOneBefore) {
  card.freeSlots = 100;
  stopAfter(2500);
  ASSERT_FALSE(start(kExponent, kLeast));
  std::string bytes = folder.read("M1289.pm1/stage2");
  bytes[bytes.size() - 20] ^= 1;
  folder.write("M1289.pm1/stage2", bytes);
  EXPECT_THAT(run(kExponent, kLeast).factors, Contains(kFactor));
  EXPECT_THAT(user.heard, HasSubstr("stage2 fails its checksum"));
}

TEST_F(Pm1, GoesOnFromTheSampleSaves) {
  folder.copyFromSource("tests/data/pminus1");
  EXPECT_EQ(saved(kExponent, 2).coverage.multiplier, 11U);
  EXPECT_THAT(run(kExponent, kLeast).factors, Contains(kFactor));
  EXPECT_EQ(card.squarings, 0U);
}

// Modulo a prime, where there are inverses, v(m) = r^(n² + m²) · f(x^(mD)).
TEST(Sweeper, MultipliesTheValuesOfThePolynomial) {
  const mpz_class modulus = mersenneNumber(127);
  const mpz_class x("123456789012345678901234567890");
  const auto power = [&](std::uint64_t of, int sign = 1) {
    mpz_class result;
    mpz_powm(result.get_mpz_t(), x.get_mpz_t(), mpz_class(sign * mpz_class(std::to_string(of))).get_mpz_t(),
             modulus.get_mpz_t());
    return result;
  };
  for (const std::uint64_t stride : {4, 6, 18, 30, 150, 210, 2310}) {
    const std::vector<std::uint64_t> offsets = offsetsOf(stride);
    const std::uint64_t n = offsets.size();
    for (const auto& [first, sweep] : {std::pair<std::uint64_t, std::uint64_t>{n, 1}, {n + 1000, 4}}) {
      const Stage2Plan plan{
          .start = {}, .stride = stride, .degree = n, .first = first, .values = 9, .sweep = sweep};
      const std::unique_ptr<Engine> engine = makeGmpEngine(127);
      const std::unique_ptr<Spectra> spectra = engine->openSpectra(plan.spectra());
      engine->write(0, x);
      spectra->load(Sweeper::kBase, 0);
      spectra->set(Sweeper::kProduct, 1);
      Sweeper sweeper(*spectra, plan);
      sweeper.setUp([] {});
      mpz_class product = 1;
      for (std::uint64_t m = first; m < first + plan.values; ++m) {
        sweeper.takeValue();
        product *= power(stride / 2 * (n * n + m * m));
        const mpz_class both = power(m * stride) + power(m * stride, -1);
        for (const std::uint64_t j : offsets)
          product = product * (power(j) * both - 1 - power(2 * j)) % modulus;
      }
      spectra->store(0, Sweeper::kProduct);
      EXPECT_EQ(engine->read(0).get(), (product + modulus) % modulus) << stride;
    }
  }
}

}  // namespace
}  // namespace culehmer::test
