// Taking over a PRP test while things go wrong. The files and the messages are tested through the program.
#include "kinds/prp/prp.h"

#include <gmock/gmock.h>

#include "kinds/prp_bench.h"
#include "support/owl_writer.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

constexpr std::uint64_t kReached = 1200;
constexpr unsigned kPower = 3;

class PrpTakeover : public testing::Test {
 public:
  PrpTakeover() {
    writePrpllPrpSave(folder, kComposite, kReached);
    writeOwlProofTerms(folder, kComposite, kPower, kReached);
  }

  static bool takeOver(PrpBench& bench, const std::string& reportedIn = "") {
    const auto work = [&] {
      takeOverPrpTest(kPower, bench.store, bench.proofStore, reportedIn, bench.engines, bench.user);
      return true;
    };
    return unlessStopped(work).has_value();
  }

  static void expectTakenOver(PrpBench& bench) {
    ASSERT_TRUE(takeOver(bench));
    const PrpCheckpoint saved = bench.store.load().at(0);
    EXPECT_EQ(saved.term.value, truePrpTerm(kComposite, kReached));
    EXPECT_EQ(saved.proofPower, kPower);
  }

  Folder folder;
};

TEST_F(PrpTakeover, AFaultOfOurCardNeitherCondemnsTheSaveNorGetsIntoTheCheckpoint) {
  constexpr std::uint64_t kLastProduct = 2 * kOwlBlock - 1;
  PrpBench bench(folder, {.exponent = kComposite});
  bench.engines.faults = {{kLastProduct, [](FaultSite& site) { site.value ^= mpz_class(1) << 100; }}};
  expectTakenOver(bench);
  EXPECT_THAT(bench.user.heard, testing::HasSubstr("came out two ways"));
}

TEST_F(PrpTakeover, ATestThatHasBeenReportedIsNotTakenOver) {
  PrpBench bench(folder, {.exponent = kComposite});
  ASSERT_TRUE(takeOver(bench, "results-0.txt"));
  EXPECT_TRUE(bench.store.load().empty());
  EXPECT_THAT(bench.user.heard,
              testing::HasSubstr("whose result is in results-0.txt, so M2207 starts from iteration 0"));
}

TEST_F(PrpTakeover, AStopLeavesItAllForTheNextStart) {
  PrpBench duringCheck(folder, {.exponent = kComposite});
  duringCheck.stopAt(10);
  EXPECT_FALSE(takeOver(duringCheck));

  PrpBench duringCopy(folder, {.exponent = kComposite});
  duringCopy.user.onLine = [&](const std::string& line) {
    duringCopy.user.stop = line.starts_with("Copying");
  };
  EXPECT_FALSE(takeOver(duringCopy));

  PrpBench next(folder, {.exponent = kComposite});
  expectTakenOver(next);
}

TEST_F(PrpTakeover, ItFailsRatherThanStartFromZeroWhereNoCheckpointCanBeWritten) {
  std::filesystem::create_directories(folder / "M2207.prp.draft/in-the-way");
  PrpBench blocked(folder, {.exponent = kComposite});
  EXPECT_THROW(takeOver(blocked), std::runtime_error);

  std::filesystem::remove_all(folder / "M2207.prp.draft");
  PrpBench next(folder, {.exponent = kComposite});
  expectTakenOver(next);
}

}  // namespace
}  // namespace culehmer::test
