// The chain of checksums above the engine: from a checkpoint's bytes to the engine, and back.
#include <gmock/gmock.h>

#include <random>

#include "kinds/test_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// With no round-off, and with the Jacobi symbols of a true term.
void slipsPastJacobi(FaultSite& site) { site.value = valueWithSymbols(site.exponent, -1, 1, site.value); }

struct Checked : TestBench {
  explicit Checked(const Folder& folder) : TestBench(folder, kComposite) { engines.canChecksum = true; }

  ErrorCounts finishRight() {
    const LlResult result = run();
    EXPECT_EQ(result.res64, trueFinalRes64(kComposite));
    return result.ran.errors;
  }
};

void expectOnlyTrueCheckpointsIn(const std::filesystem::path& archive, const Folder& folder) {
  for (const auto& file : std::filesystem::directory_iterator(folder.path() / archive)) {
    const LlTerm term =
        decodeLlCheckpoint(folder.read((archive / file.path().filename()).string()), kComposite).term;
    EXPECT_EQ(term.shifted, trueTerm(kComposite, term.iteration, term.shift).shifted);
  }
}

TEST(Checksums, CatchWhatJacobiMissesAndNoWrongStateIsEverSaved) {
  std::mt19937 random(11);
  for (int trial = 0; trial < 12; ++trial) {
    const Folder folder;
    Checked bench(folder);
    bench.user.wanted.keepAllCheckpoints = true;
    bench.engines.faults = {{trial == 0 ? kComposite - 2 : 1 + random() % (kComposite - 2), slipsPastJacobi}};
    EXPECT_EQ(bench.finishRight(), ErrorCounts{.checksum = 1});
    EXPECT_THAT(bench.engines.openedLengths, ElementsAre(1024, 1024));  // so the tables are made again
    expectOnlyTrueCheckpointsIn("savefiles", folder);
  }
}

TEST(Checksums, WithoutThemTheSameFaultGivesAWrongResult) {
  const Folder folder;
  Checked bench(folder);
  bench.user.wanted.checksums = false;
  bench.engines.faults = {{700, slipsPastJacobi}};
  const LlResult result = bench.run();
  EXPECT_NE(result.res64, trueFinalRes64(kComposite));
  EXPECT_EQ(result.ran.errors, ErrorCounts());
}

TEST(Checksums, CatchAFaultInEachWriteAndReadInTurn) {
  for (std::uint64_t move = 1;; ++move) {
    const Folder folder;
    Checked bench(folder);
    bench.user.wanted.reportIterations = 1000;
    bench.engines.damagedMove = move;
    const ErrorCounts errors = bench.finishRight();
    if (bench.engines.moves < move) break;
    ASSERT_EQ(errors, ErrorCounts{.checksum = 1}) << move;
  }
}

TEST(Checksums, CatchAFaultInTheHostsMemoryAfterEachReadInTurn) {
  for (std::uint64_t read = 1;; ++read) {
    const Folder folder;
    Checked bench(folder);
    bench.user.wanted = {.reportIterations = 700, .checkpointIterations = 500, .keepAllCheckpoints = true};
    bench.engines.damagedRead = read;
    const ErrorCounts errors = bench.finishRight();
    if (bench.engines.reads < read) break;
    ASSERT_EQ(errors, ErrorCounts{.checksum = 1}) << read;
    expectOnlyTrueCheckpointsIn("savefiles", folder);
  }
}

TEST(Checksums, AGoodStateThatIsDamagedInTheHostsMemoryGivesWayToTheFile) {
  const Folder folder;
  Checked bench(folder);
  bench.engines.faults = {{740, slipsPastJacobi}};
  bench.engines.beforeWrite = [writes = 0](const mpz_class& residue) mutable {
    if (++writes == 2) residue.get_mpz_t()->_mp_d[0] ^= 32U;
  };
  EXPECT_EQ(bench.finishRight(), ErrorCounts{.checksum = 2});
  EXPECT_THAT(bench.user.starts, ElementsAre(0, 700));
  EXPECT_THAT(bench.user.heard, HasSubstr("failed in the computer's own memory"));
}

TEST(Checksums, AFailureThatRepeatsExactlyMovesToALongerLength) {
  const Folder folder;
  Checked bench(folder);
  bench.engines.faults = {{450, [](FaultSite& site) { site.value += site.length == 1024 ? 1 : 0; }, true}};
  EXPECT_EQ(bench.finishRight(), (ErrorCounts{.repeated = 1, .checksum = 1}));
  EXPECT_THAT(bench.engines.openedLengths, ElementsAre(1024, 1024, 2048));
}

TEST(Checksums, FailuresThatDifferAreTheCardsAndTheirCountOutlastsTheRun) {
  const Folder folder;
  Checked failing(folder);
  failing.engines.faults = {{450, [change = 0](FaultSite& site) mutable { site.value += ++change; }, true}};
  EXPECT_THAT([&] { failing.run(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("giving up after 5 tries from iteration 400")));
  EXPECT_THAT(failing.engines.openedLengths, Each(1024));

  Checked mended(folder);
  EXPECT_EQ(mended.finishRight(), ErrorCounts{.checksum = 5});
  EXPECT_EQ(mended.user.reports.at(0).errors.faults(), 5U);
}

TEST(Checksums, AWordThatWasRoundedTheWrongWayCountsAsRoundOff) {
  const Folder folder;
  Checked bench(folder);
  bench.engines.faults = {{450, [](FaultSite& site) {
                             site.value += 1;
                             site.roundOff = 0.47;
                           }}};
  EXPECT_EQ(bench.finishRight(), ErrorCounts{.roundOff = 1});
}

TEST(Checksums, ATrialSaysSoOnlyIfTheEngineRanThem) {
  for (const bool wanted : {false, true}) {
    for (const bool able : {false, true}) {
      NoteTaker user;
      user.wanted.checksums = wanted;
      FaultyEngines engines;
      engines.canChecksum = able;
      EXPECT_EQ(runLlTrial({521, 0}, 10, engines, user).statistics.checksums, wanted && able);
    }
  }
}

}  // namespace
}  // namespace culehmer::test
