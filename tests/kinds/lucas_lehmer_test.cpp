#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "common/errors.h"
#include "kinds/test_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(LucasLehmer, FindsExactlyTheMersennePrimesUpTo1300) {
  const std::set<std::uint64_t> primes = {2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607, 1279};
  const Folder folder;
  for (mpz_class p = 2; p < 1300; mpz_nextprime(p.get_mpz_t(), p.get_mpz_t())) {
    TestBench bench(folder, p.get_ui());
    const LlResult result = bench.run(bench.exponent / 3);
    ASSERT_EQ(result.isPrime, primes.contains(bench.exponent)) << p;
    ASSERT_EQ(result.res64, p == 2 ? 0 : trueFinalRes64(bench.exponent)) << p;
    ASSERT_EQ(result.ran.errors, ErrorCounts()) << p;
  }
}

TEST(LucasLehmer, ReportsTheShiftAfterTheLastIteration) {
  const Folder folder;
  EXPECT_EQ(TestBench(folder, 257).run(10).shift, 5U);  // 2^(p − 2) is a half, modulo p
}

TEST(LucasLehmer, ReportsTrueResiduesAndReadsNoMoreThanItMust) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.user.wanted = {.reportIterations = 1000, .checkpointIterations = 500};
  bench.run();
  ASSERT_EQ(bench.user.reports.size(), 2U);
  for (const Progress& report : bench.user.reports) {
    EXPECT_EQ(report.res64, res64(trueTerm(kComposite, report.iteration)));
    EXPECT_EQ(report.roundOff.products, 1000U);
    EXPECT_EQ(report.roundOff.max, 0.125);
  }
  EXPECT_EQ(bench.engines.squarings, kComposite - 2);
  EXPECT_EQ(bench.engines.reads, 4U + 2);  // and where a confirmation would start, and the end
}

TEST(LucasLehmer, SaysItsInterimResiduesWhateverTheReportInterval) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.user.wanted = {.reportIterations = 777, .interimIterations = 1000};
  bench.run();
  for (const std::uint64_t iteration : {1000, 2000}) {
    EXPECT_THAT(bench.user.heard,
                HasSubstr(fmt::format("Interim LL residue of M2207 at iteration {}: 0x{:016x}\n", iteration,
                                      res64(trueTerm(kComposite, iteration)))));
  }
  EXPECT_EQ(bench.user.reports.size(), 2U);
}

TEST(LucasLehmer, SavesByTimeUnlessAnIntervalIsGiven) {
  const Folder folder;
  TestBench rarely(folder, kComposite);
  rarely.user.wanted = {.checkpointTime = std::chrono::hours(100)};
  rarely.run();
  EXPECT_THAT(folder.names(), ElementsAre("c2207"));  // where a confirmation would start

  TestBench often(folder, kPrime);
  often.user.wanted = {.checkpointTime = Seconds(0), .keepAllCheckpoints = true};
  often.run();
  EXPECT_TRUE(exists(folder / "savefiles/s2203.3.0000000000009302"));
}

TEST(LucasLehmer, ATrialGivesAPublishedResidue) {
  NoteTaker user;
  FaultyEngines engines;
  const FinishedTrial trial = runLlTrial({22133, 4321}, 10'000, engines, user);
  EXPECT_EQ(trial.res64, 0xb3ed67a5d4be2a9f);
  EXPECT_EQ(trial.statistics.engine, "first");
  EXPECT_EQ(trial.statistics.roundOff.max, 0.125);
  EXPECT_GT(trial.statistics.perIteration.count(), 0);
}

TEST(LucasLehmer, APoliteTestAsksForShortBatches) {
  const Folder folder;
  TestBench bench(folder, 257);
  bench.user.wanted = {.polite = true, .politeIterations = 3};
  EXPECT_EQ(bench.run().res64, 0x7addc59710433aa8);
  EXPECT_LE(bench.engines.longestCall, 3U);
}

TEST(LucasLehmer, ChangesLengthOnRequestWithoutLosingWork) {
  const Folder folder;
  TestBench bench(folder, kComposite);
  bench.engines.faults = {{300, [&](FaultSite& /*site*/) { bench.user.wanted.extraLengths = 1; }},
                          {900, [&](FaultSite& /*site*/) { bench.user.wanted.extraLengths = 0; }}};
  EXPECT_EQ(bench.run().res64, trueFinalRes64(kComposite));
  EXPECT_THAT(bench.engines.openedLengths, ElementsAre(1024, 1024, 2048, 1024));
  EXPECT_EQ(bench.engines.squarings, kComposite - 2);
}

TEST(LucasLehmer, APrimeIsRepeatedOnAnotherEngineOrElseOnTheSame) {
  for (const bool hasOther : {true, false}) {
    const Folder folder;
    TestBench bench(folder, kPrime);
    bench.engines.hasOther = hasOther;
    EXPECT_TRUE(bench.run().isPrime);
    EXPECT_THAT(bench.user.heard,
                HasSubstr(hasOther ? "iteration 1201 on the gmp" : "iteration 1201 on the first"));
    EXPECT_EQ(bench.engines.squarings, kPrime - 2 + (hasOther ? 0 : 1000));
  }
}

TEST(LucasLehmer, AnEngineThatIsRefusedAtOnceLeavesNoFile) {
  const Folder folder;
  TestBench bench(folder, kPrime);
  bench.engines.beforeOpen = [](auto... /*unused*/) { throw InputError("too large"); };
  EXPECT_THROW(bench.run(), InputError);
  EXPECT_THAT(folder.names(), ElementsAre());
}

}  // namespace
}  // namespace culehmer::test
