// Faults strike a PRP test, which must end with the right residue or stop and say why.
#include <gmock/gmock.h>

#include <array>
#include <limits>
#include <random>

#include "common/errors.h"
#include "kinds/prp_bench.h"
#include "math/mersenne.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::uint64_t kExponent = 1277;

// A whole test, without the files that would slow down a thousand of them.
struct Trial {
  explicit Trial(std::uint64_t lastIteration = kExponent) : iterations(lastIteration) {
    user.wanted.reportIterations = 10'000;
  }

  ErrorCounts runAndExpectTheTruth() {
    const FinishedTrial finished = runPrpTrial(kExponent, iterations, engines, user);
    EXPECT_EQ(finished.res64, low64(truePrpTerm(kExponent, iterations)));
    return finished.errors;
  }

  std::uint64_t iterations;
  NoteTaker user;
  FaultyEngines engines;
};

// An engine that has warmed up holds nothing from it, so a fault there is harmless.
bool isWarmingUp(const Trial& trial) { return trial.user.starts.empty(); }

TEST(PrpFaults, AThousandAtRandomAreAllCaught) {
  std::mt19937 random(8);
  for (int caught = 0; caught < 1000 && !HasFailure();) {
    Trial trial;
    trial.user.wanted.checkpointIterations = 20 + random() % 1500;
    bool struck = false;
    const auto strike = [&, kind = random() % 4, bit = random() % kExponent](FaultSite& site) {
      const std::array<mpz_class, 4> wrong = {0, 1, site.value * 3, site.value ^ (mersenneNumber(bit) + 1)};
      struck = !isWarmingUp(trial) && site.value != wrong[kind];
      site.value = wrong[kind];
    };
    trial.engines.faults = {{1 + random() % 2000, strike}};
    const ErrorCounts errors = trial.runAndExpectTheTruth();
    EXPECT_EQ(errors, ErrorCounts{.gerbicz = struck ? 1U : 0U}) << trial.engines.faults[0].at;
    caught += struck ? 1 : 0;
  }
}

// That takes in the last block, the running product and both sides of the check.
TEST(PrpFaults, OneInEachSquaringAndProductInTurnIsCaught) {
  for (std::uint64_t at = 1;; ++at) {
    Trial trial(330);
    bool struck = false;
    trial.engines.faults = {{at, [&](FaultSite& site) {
                               struck = !isWarmingUp(trial);
                               flipsABit(site);
                             }}};
    const ErrorCounts errors = trial.runAndExpectTheTruth();
    ASSERT_EQ(errors.gerbicz, struck ? 1U : 0U) << at;
    if (trial.engines.squarings < at) break;
  }
}

TEST(PrpFaults, OneInEachWriteCopyAndReadInTurnIsCaught) {
  std::uint64_t caught = 0;
  for (std::uint64_t move = 1;; ++move) {
    Trial trial(520);
    trial.engines.damagedMove = move;
    caught += trial.runAndExpectTheTruth().gerbicz;
    if (trial.engines.moves >= move) continue;
    EXPECT_EQ(caught, trial.engines.moves - 2);  // all but the two copies to warm up on
    break;
  }
}

TEST(PrpFaults, OneAnywhereInATestWithAProofLeavesBothRight) {
  std::mt19937 random(9);
  const PrpStart start{.exponent = 1063, .factors = {"1485761479"}, .proofPower = 3};
  const Folder soundFolder;
  PrpBench sound(soundFolder, start);
  const PrpResult expected = sound.run();
  ASSERT_TRUE(expected.isPrime);
  for (std::uint64_t at = 1; at <= sound.engines.squarings; at += 1 + random() % 60) {
    const Folder folder;
    PrpBench bench(folder, start);
    bench.engines.faults = {{at, flipsABit}};
    const PrpResult result = bench.run();
    EXPECT_TRUE(result.isPrime) << at;
    EXPECT_EQ(result.residue, trueFermatResidue(1063)) << at;
    EXPECT_EQ(result.proof.md5, expected.proof.md5) << at;
  }
}

TEST(PrpFaults, OneThatPersistsEndsTheRunWithItsSaveAndItsCountIntact) {
  const Folder folder;
  PrpBench failing(folder, {kExponent});
  failing.engines.faults = {{500, flipsABit, true}};
  EXPECT_THAT([&] { failing.run(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("giving up after 5 tries from iteration 250")));
  PrpBench mended(folder, {kExponent});
  const PrpResult result = mended.run();
  EXPECT_THAT(mended.user.starts, ElementsAre(250));
  EXPECT_EQ(result.residue, trueFermatResidue(kExponent));
  EXPECT_EQ(result.ran.errors.code(), 0x00500000U);
}

TEST(PrpFaults, ACardWithNoRoomForTheProofIsRefusedBeforeTheFirstSquaring) {
  const Folder folder;
  PrpBench tooHigh(folder, {kExponent, {}, 5});
  tooHigh.engines.mostRegisters = 5;
  EXPECT_THROW(tooHigh.run(), UnfitWork);
  EXPECT_EQ(tooHigh.engines.squarings, 0U);
  PrpBench lower(folder, {kExponent, {}, 4});
  lower.engines.mostRegisters = 5;
  EXPECT_EQ(lower.run().proof.power, 4U);
}

TEST(PrpFaults, RoundOffAndABusyCardCostOneIntervalEach) {
  Trial trial;
  trial.engines.faults = {
      {200, [](FaultSite& site) { site.roundOff = 0.45; }},
      {700, [](FaultSite& site) { site.roundOff = std::numeric_limits<double>::quiet_NaN(); }},
      {1200, [](FaultSite& /*site*/) { throw CardBusy("the card is out of memory"); }}};
  EXPECT_EQ(trial.runAndExpectTheTruth(), (ErrorCounts{.roundOff = 1, .notANumber = 1}));
  EXPECT_THAT(trial.engines.openedLengths, ElementsAre(1024, 1024, 1024, 1024));
}

TEST(PrpFaults, ALostCardIsLeftToANewProcess) {
  const Folder folder;
  PrpBench first(folder, {kExponent});
  first.engines.faults = {{500, [](FaultSite& /*site*/) { throw CardLost("the card fell off the bus"); }}};
  EXPECT_THROW(first.run(), CardLost);
  EXPECT_THAT(first.engines.openedLengths, ElementsAre(1024));
  PrpBench restarted(folder, {kExponent});
  EXPECT_EQ(restarted.run().residue, trueFermatResidue(kExponent));
  EXPECT_THAT(restarted.user.starts, ElementsAre(250));
}

TEST(PrpFaults, RoundOffThatRepeatsRaisesTheLengthForGood) {
  const Folder folder;
  PrpBench first(folder, {kExponent});
  first.engines.faults = {
      {400, [](FaultSite& site) { site.roundOff = site.length == 1024 ? 0.4375 : 0; }, true}};
  EXPECT_EQ(first.run().ran.errors, (ErrorCounts{.roundOff = 1, .repeated = 1}));
  PrpBench restarted(folder, {kExponent});
  EXPECT_EQ(restarted.run().residue, trueFermatResidue(kExponent));
  EXPECT_THAT(restarted.engines.openedLengths, ElementsAre(2048, 2048));  // the test's, and the proof's
}

}  // namespace
}  // namespace culehmer::test
