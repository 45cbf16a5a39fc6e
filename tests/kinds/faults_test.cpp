// Each fault is made to strike, and the test must end with the right residue or stop and say why.
#include <gmock/gmock.h>

#include <limits>
#include <random>

#include "common/errors.h"
#include "kinds/test_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

using Strike = std::function<void(FaultSite&)>;

Strike becomes(int value) {
  return [value](FaultSite& site) { site.value = value; };
}

Strike roundsOff(double error) {
  return [error](FaultSite& site) {
    site.value += 1;
    site.roundOff = error;
  };
}

// One of the faults that the Jacobi check sees, at once or ever after.
void flipsBits(FaultSite& site) { site.value = valueWithSymbols(site.exponent, 1, 1, site.value); }

void stalls(FaultSite& /*site*/) { throw CardStalled("a carry came too late"); }

void findsTheCardBusy(FaultSite& /*site*/) { throw CardBusy("the card is out of memory"); }

struct FaultCase {
  std::string name;
  Strike strike;
  ErrorCounts counted;
  std::string message;
};

class EachFault : public ::testing::TestWithParam<FaultCase> {};

TEST_P(EachFault, StrikesOnceAtRandomAndTheResultIsRight) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 24; ++trial) {
    const Folder folder;
    TestBench bench(folder, trial % 2 == 0 ? kPrime : kComposite);
    const std::uint64_t last = bench.exponent - 2;
    const std::uint64_t at = trial < 4 ? last - 1 - trial / 2 : 1 + random() % (last - 1);
    SCOPED_TRACE(::testing::Message() << "M" << bench.exponent << " at " << at);
    bench.engines.faults = {{at, GetParam().strike}};
    if (trial % 3 == 0) bench.user.wanted.jacobiTime = Seconds(0);

    const LlResult result = bench.run(trial % 4 < 2 ? 0 : random() % bench.exponent);
    EXPECT_EQ(result.isPrime, bench.exponent == kPrime);
    EXPECT_EQ(result.res64, trueFinalRes64(bench.exponent));
    EXPECT_EQ(result.ran.errors, GetParam().counted);
    EXPECT_THAT(bench.user.heard, HasSubstr(GetParam().message));
    EXPECT_THAT(bench.engines.openedLengths, Each(1024));
  }
}

TEST_P(EachFault, PersistsAndTheRunEndsWithItsSavesIntact) {
  const Folder folder;
  TestBench failing(folder, kComposite);
  failing.engines.faults = {{620, GetParam().strike, true}};
  EXPECT_THAT([&] { failing.run(); }, ThrowsMessage<std::runtime_error>(
                                          AllOf(HasSubstr(GetParam().message), HasSubstr("giving up"))));
  const LlTerm saved = failing.store.load().at(0).term;
  EXPECT_EQ(saved.shifted, trueTerm(kComposite, saved.iteration, saved.shift).shifted);

  TestBench mended(folder, kComposite);
  const LlResult result = mended.run();
  EXPECT_EQ(result.res64, trueFinalRes64(kComposite));
  EXPECT_EQ(result.ran.errors.code() != 0, GetParam().counted.code() != 0);
  EXPECT_EQ(result.ran.length, 1024U);  // a longer length that did not help is not kept
}

constexpr ErrorCounts kStuck{.becameZero = true};

INSTANTIATE_TEST_SUITE_P(
    Faults, EachFault,
    ::testing::Values(
        FaultCase{"Zero", becomes(0), kStuck, "0, 2, -2 or -1"},
        FaultCase{"Two", becomes(2), kStuck, "0, 2, -2 or -1"},
        FaultCase{"MinusTwo", becomes(-2), kStuck, "0, 2, -2 or -1"},
        FaultCase{"MinusOne", becomes(-1), kStuck, "0, 2, -2 or -1"},
        FaultCase{"FlippedBits", flipsBits, {.jacobi = 1}, "Jacobi check failed"},
        FaultCase{"RoundOff", roundsOff(0.41), {.roundOff = 1}, "round-off of 0.41"},
        FaultCase{"NaN", roundsOff(std::numeric_limits<double>::quiet_NaN()), {.notANumber = 1}, "nan"},
        FaultCase{"StalledCard", stalls, {}, "too late"}),
    [](const auto& each) { return each.param.name; });

TEST(Faults, ManyOfAllKindsInOneTest) {
  const std::vector<Strike> strikes = {becomes(0), roundsOff(0.5), findsTheCardBusy, becomes(-1)};
  std::mt19937 random(4);
  const Folder folder;
  TestBench bench(folder, 9973);
  for (std::uint64_t at = 300; at < 9000; at += 300 + random() % 300) {
    bench.engines.faults.push_back({at, strikes[random() % strikes.size()]});
  }
  EXPECT_EQ(bench.run().res64, 0x18157db4bc99e72a);
}

TEST(Faults, AFalseZeroAtTheEndIsNoPrime) {
  const Strike becomesRootOfTwo = [](FaultSite& site) { site.value = mpz_class(1) << (kComposite + 1) / 2; };
  for (const Fault& fault : {Fault{kComposite - 2, becomes(0)}, Fault{kComposite - 3, becomesRootOfTwo}}) {
    const Folder folder;
    TestBench bench(folder, kComposite);
    bench.engines.faults = {fault};
    const LlResult result = bench.run();
    EXPECT_FALSE(result.isPrime);
    EXPECT_EQ(result.res64, trueFinalRes64(kComposite));
    EXPECT_THAT(bench.user.heard, HasSubstr("did not come again"));
  }
}

// With no second engine, the same defect gives the same zero. Only the term before it can tell.
TEST(Faults, AZeroThatComesTwiceStillNeedsItsRootOfTwo) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.engines.hasOther = false;
  bench.engines.faults = {{kComposite - 2, becomes(0)}, {kComposite - 2 + 1000, becomes(0)}};
  EXPECT_EQ(bench.run().res64, trueFinalRes64(kComposite));
}

TEST(Faults, AResidueWithSixtyFourZeroBitsIsNoPrime) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  mpz_class value = mpz_class(1) << 64;
  while (!passesJacobiCheck(termHolding(value, kComposite, 1, 0))) value *= 3;
  bench.engines.faults = {{kComposite - 2, [&](FaultSite& site) { site.value = value; }}};
  const LlResult result = bench.run();
  EXPECT_EQ(result.res64, 0U);
  EXPECT_FALSE(result.isPrime);
}

TEST(Faults, RoundOffThatRepeatsRaisesTheLengthForGood) {
  const Folder folder;
  const Fault tooShort{400,
                       [](FaultSite& site) {
                         if (site.length < 3072) roundsOff(0.4375)(site);
                       },
                       true};
  TestBench first(folder, kComposite);
  first.engines.faults = {tooShort};
  first.run();
  EXPECT_THAT(first.engines.openedLengths, ElementsAre(1024, 1024, 2048, 2048, 3072));
  EXPECT_THAT(first.user.heard, HasSubstr("moves to a length above 2K"));

  TestBench restarted(folder, kComposite);
  const LlResult result = restarted.run();
  EXPECT_THAT(restarted.engines.openedLengths, ElementsAre(3072));
  EXPECT_EQ(result.res64, trueFinalRes64(kComposite));
  EXPECT_EQ(result.ran.errors, (ErrorCounts{.roundOff = 2, .repeated = 2}));
}

TEST(Faults, ALengthThatIsTooShortOnOneEngineIsNotRuledOutOnAnother) {
  const Folder folder;
  TestBench first(folder, kComposite);
  first.engines.faults = {
      {400, [](FaultSite& site) { site.roundOff = site.length == 1024 ? 0.4375 : 0; }, true}};
  EXPECT_EQ(first.run().ran.errors.code(), 0x01000100U);
  EXPECT_EQ(first.engines.lastFloor, (LengthFloor{.ofEngine = {{"first", 1024}}}));

  TestBench restarted(folder, kComposite);
  restarted.run();
  EXPECT_EQ(restarted.engines.lastFloor, first.engines.lastFloor);
}

TEST(Faults, WithNoLongerLengthTheRunEndsAtOnce) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.engines.faults = {{400, roundsOff(0.4375), true}};
  int refusals = 0;
  bench.engines.beforeOpen = [&](std::uint64_t /*exponent*/, std::uint64_t length) {
    if (length > 1024 && ++refusals != 0) throw UnfitWork("there is none");
  };
  EXPECT_THAT([&] { bench.run(); },
              ThrowsMessage<std::runtime_error>("M2207 needs a longer length, but there is none"));
  EXPECT_EQ(refusals, 1);
}

template <class Error>
void expectNoRetryAfter() {
  const Folder folder;
  TestBench first(folder, kComposite);
  first.engines.faults = {{740, [](FaultSite& /*site*/) { throw Error("it is gone"); }}};
  EXPECT_THROW(first.run(), Error);
  EXPECT_THAT(first.engines.openedLengths, ElementsAre(1024));

  TestBench restarted(folder, kComposite);
  const LlResult result = restarted.run();
  EXPECT_THAT(restarted.user.starts, ElementsAre(700));  // the last report, though no save was due there
  EXPECT_EQ(result.res64, trueFinalRes64(kComposite));
  EXPECT_EQ(result.ran.errors, ErrorCounts());
}

TEST(Faults, ALostCardIsLeftToANewProcessWithTheStateSaved) { expectNoRetryAfter<CardLost>(); }

TEST(Faults, AMissingLibraryIsNotTriedAgain) { expectNoRetryAfter<DeviceError>(); }

TEST(Faults, AStopWhileKernelsAreCompiledIsNoFault) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.engines.beforeOpen = [](auto... /*unused*/) { throw Interrupted(); };
  EXPECT_EQ(bench.run().exponent, 0U);
  EXPECT_EQ(bench.user.heard, "");
}

TEST(Faults, RoundOffThatDiffersOnARetryIsBlamedOnTheHardware) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.engines.faults = {{1, roundsOff(0.45)}, {2, roundsOff(0.5)}};
  EXPECT_EQ(bench.run().ran.errors, ErrorCounts{.roundOff = 2});
}

TEST(Faults, ACardThatStaysBusyForAWhileIsWaitedFor) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.engines.faults = {{750, findsTheCardBusy}};
  bench.engines.beforeOpen = [opens = 0](auto... /*unused*/) mutable {
    if (++opens == 2) throw CardBusy("still busy");
    if (opens == 3) throw UnfitWork("too little memory is free");
  };
  EXPECT_EQ(bench.run().res64, trueFinalRes64(kComposite));
  EXPECT_THAT(bench.user.starts, ElementsAre(0, 700));
}

}  // namespace
}  // namespace culehmer::test
