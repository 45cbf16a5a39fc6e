#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kinds/prp_bench.h"
#include "math/mersenne.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

bool isPrime(const mpz_class& number) { return mpz_probab_prime_p(number.get_mpz_t(), 20) != 0; }

TEST(Prp, AgreesWithGmpOnEverySmallExponent) {
  for (unsigned exponent = 3; exponent < 200; ++exponent) {
    if (!isPrime(exponent)) continue;
    const Folder folder;
    const PrpResult result = PrpBench(folder, {.exponent = exponent, .proofPower = 13}).run();
    EXPECT_EQ(result.residue, trueFermatResidue(exponent)) << exponent;
    EXPECT_EQ(result.isPrime, isPrime(mersenneNumber(exponent))) << exponent;
    EXPECT_NE(result.proof.power, 0U) << exponent;
  }
}

TEST(Prp, JudgesWhatKnownFactorsLeaveButReportsTheWholeResidue) {
  for (const PrpStart& start : {PrpStart{11, {"23"}}, PrpStart{29, {"233"}}, PrpStart{29, {"233", "1103"}},
                                PrpStart{397, {"2383", "6353"}}, PrpStart{1063, {"1485761479"}}}) {
    const Folder folder;
    const PrpResult result = PrpBench(folder, start).run();
    EXPECT_EQ(result.isPrime, isPrime(mersenneNumber(start.exponent) / productOf(start.factors)));
    EXPECT_EQ(result.residue, trueFermatResidue(start.exponent));
  }
}

TEST(Prp, ATrialEndsAnywhereAndReportsTrueTerms) {
  for (const std::uint64_t iterations : {1, 2, 30, 31, 32, 62, 250, 251, 1276, 1277}) {
    NoteTaker user;
    FaultyEngines engines;
    user.wanted.polite = iterations % 2 == 0;
    user.wanted.politeIterations = 7;
    const FinishedTrial trial = runPrpTrial(1277, iterations, engines, user);
    EXPECT_EQ(trial.res64, low64(truePrpTerm(1277, iterations)));
    EXPECT_EQ(trial.errors, ErrorCounts());
    ASSERT_EQ(user.reports.size(), iterations / 100);
    for (const Progress& report : user.reports)
      EXPECT_EQ(report.res64, low64(truePrpTerm(1277, report.iteration)));
  }
}

TEST(Prp, SaysItsInterimResidues) {
  NoteTaker user;
  user.wanted = {.interimIterations = 1000};
  FaultyEngines engines;
  runPrpTrial(1277, 1277, engines, user);
  EXPECT_EQ(user.heard, fmt::format("Interim PRP-3 residue of M1277 at iteration 1000: 0x{:016x}\n",
                                    low64(truePrpTerm(1277, 1000))));
}

TEST(Prp, ChecksCostLittle) {
  NoteTaker user;
  user.wanted = {};
  FaultyEngines engines;
  runPrpTrial(4423, 4423, engines, user);
  EXPECT_LT(engines.squarings, 4423 + 400);
}

TEST(Prp, StopsAnywhereWithACheckedSaveAndEndsWithTheSameProof) {
  const Folder folder;
  PrpResult result;
  std::uint64_t saved = 0;
  for (std::uint64_t stop = 60; result.exponent == 0; stop += 37) {
    PrpBench bench(folder, {.exponent = 1277, .proofPower = stop == 60 ? std::optional(3U) : std::nullopt});
    bench.stopAt(stop);
    result = bench.run();
    EXPECT_THAT(bench.user.starts, ElementsAre(saved));
    const PrpTerm term = decodePrpCheckpoint(folder.read("M1277.prp"), 1277).term;
    ASSERT_EQ(term.value, truePrpTerm(1277, term.iteration));
    ASSERT_TRUE(term.iteration > saved || saved == 1277);
    saved = term.iteration;
  }
  EXPECT_EQ(result.residue, trueFermatResidue(1277));
  EXPECT_EQ(folder.read("M1277.residues/verified"), sourceFile("tests/data/1277-3.proof"));
}

TEST(Prp, ADamagedCheckpointIsSetAsideAndTheOneBeforeUsed) {
  const Folder folder;
  folder.write("M1277.prp", sourceFile("tests/data/c1277"));
  folder.write("M1277.prp-old", sourceFile("tests/data/M1277.prp"));
  PrpBench bench(folder, {.exponent = 1277, .proofPower = 0});
  const PrpResult result = bench.run();
  EXPECT_EQ(result.residue, trueFermatResidue(1277));
  EXPECT_EQ(result.ran.errors.gerbicz, 2U);
  EXPECT_THAT(bench.user.starts, ElementsAre(200));
  EXPECT_THAT(bench.engines.openedLengths, ElementsAre(2048));
  EXPECT_THAT(bench.user.heard, HasSubstr("it is kept as M1277.prp.bad"));
}

TEST(Prp, ACertificationNeverResumesFromAnotherStartValue) {
  const Folder folder;
  NoteTaker user;
  FaultyEngines engines;
  certify(folder, 5, 50, engines, user);
  engines.faults = {{engines.squarings + 100, flipsABit}};
  const Json result = certify(folder, 3, 100, engines, user);
  EXPECT_EQ(result["sha3-hash"], "77f505f1ec78398e3316be0caa6879a62db21b5d05cdef4162b1b0d8e3f6d4e4");
  EXPECT_EQ(result["errors"]["gerbicz"], 1);
  EXPECT_THAT(user.heard, HasSubstr("comes from another start value"));
}

}  // namespace
}  // namespace culehmer::test
