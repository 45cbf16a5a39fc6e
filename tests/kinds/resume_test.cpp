// Stops and restarts, and checkpoints that are intact as files but hold the wrong thing.
#include <gmock/gmock.h>

#include <random>

#include "kinds/test_bench.h"
#include "math/term_seal.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Resume : public ::testing::Test {
 protected:
  void put(const std::string& letter, const LlTerm& term) const {
    folder.write(letter + std::to_string(kComposite), encodeCheckpoint({.term = sealed(term)}));
  }

  LlResult finishRight() {
    const LlResult result = bench.run();
    EXPECT_FALSE(result.isPrime);
    EXPECT_EQ(result.res64, trueFinalRes64(kComposite));
    return result;
  }

  Folder folder;
  TestBench bench{folder, kComposite};
};

TEST_F(Resume, AStopLosesNothing) {
  std::mt19937 random(5);
  std::uint64_t done = 0;
  while (done < 1000) {
    TestBench brief(folder, kComposite);
    brief.stopAt(1 + random() % 100);
    ASSERT_EQ(brief.run(random() % kComposite).exponent, 0U);
    ASSERT_THAT(brief.user.starts, ElementsAre(done));
    done += brief.engines.squarings;
  }
  finishRight();
}

TEST_F(Resume, AStopBeforeTheStartTouchesNothing) {
  bench.user.stop = true;
  EXPECT_EQ(bench.run().exponent, 0U);
  EXPECT_THAT(bench.engines.openedLengths, ElementsAre());
  EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(Resume, APrimeStoppedNearItsEndIsStillConfirmed) {
  TestBench first(folder, kPrime);
  first.user.wanted.checkpointIterations = 50;
  first.user.onLine = [&](const std::string& line) {
    first.user.stop = line.starts_with("The last residue");
  };
  ASSERT_EQ(first.run().exponent, 0U);

  TestBench second(folder, kPrime);
  EXPECT_TRUE(second.run().isPrime);
  EXPECT_THAT(second.user.starts, ElementsAre(1201));
  EXPECT_EQ(second.engines.openedOthers, 1);
}

TEST_F(Resume, ErrorCountsAndTimeAddUpOverRestarts) {
  bench.store.save({.term = trueTerm(kComposite, 500, 3),
                    .elapsed = Seconds(1000),
                    .errors = {.jacobi = 2, .roundOff = 1}});
  bench.engines.faults = {{10, [](FaultSite& site) { site.roundOff = 0.5; }}};
  bench.stopAt(200);
  bench.run();

  TestBench second(folder, kComposite);
  const auto finished = runLlTest({kComposite, 0}, second.store, second.engines, second.user);
  EXPECT_EQ(finished.ran.errors, (ErrorCounts{.jacobi = 2, .roundOff = 2}));
  EXPECT_GT(finished.ran.elapsed, Seconds(999));
}

TEST_F(Resume, ACheckedStateGoesToDiskAndIsWhereALaterFaultLeadsBackTo) {
  put("c", trueTerm(kComposite, 500, 3));
  bench.engines.faults = {{600, [](FaultSite& site) { site.value = valueWithSymbols(kComposite, 1, 1); }}};
  EXPECT_EQ(finishRight().ran.errors.jacobi, 1U);
  EXPECT_THAT(bench.user.starts, ElementsAre(500, 500));
  EXPECT_EQ(decodeLlCheckpoint(folder.read("j2207"), kComposite).term.iteration, 500U);
}

TEST_F(Resume, CheckpointsThatFailTheJacobiCheckGiveWayInTurn) {
  put("c",
      termHolding(valueWithSymbols(kComposite, 1, -1), kComposite, 900, 3));  // its successors would pass
  put("t",
      termHolding(valueWithSymbols(kComposite, -1, -1), kComposite, 800, 3));  // only its successors fail
  put("j", trueTerm(kComposite, 500, 3));
  const std::string original = folder.read("c2207");
  EXPECT_EQ(finishRight().ran.errors.jacobi, 2U);
  EXPECT_THAT(bench.user.starts, ElementsAre(900, 800, 500));
  EXPECT_EQ(folder.read("c2207.bad"), original);
}

TEST_F(Resume, AWipedCheckpointIsNeverRun) {
  put("c", termHolding(0, kComposite, 900, 3));
  put("t", termHolding(2, kComposite, 800, 3));
  put("j", trueTerm(kComposite, 500, 3));
  EXPECT_TRUE(finishRight().ran.errors.becameZero);
  EXPECT_THAT(bench.user.starts, ElementsAre(500));
}

TEST_F(Resume, AWipedCheckpointDoesNotLiveToPushOutAGoodOne) {
  put("c", termHolding(0, kComposite, 900, 3));
  put("t", trueTerm(kComposite, 500, 3));
  bench.user.stop = true;
  bench.run();
  EXPECT_EQ(bench.store.load().at(0).term.iteration, 500U);
}

TEST_F(Resume, TheJacobiCheckRunsAtItsInterval) {
  bench.user.wanted.jacobiTime = Seconds(0);
  finishRight();
  const LlTerm checked = decodeLlCheckpoint(folder.read("j2207"), kComposite).term;
  EXPECT_EQ(checked.shifted, trueTerm(kComposite, checked.iteration, checked.shift).shifted);
}

TEST_F(Resume, AFaultIsOnDiskLongBeforeTheNextCheckpointIsDue) {
  bench.user.wanted = {.reportIterations = 100, .checkpointTime = std::chrono::hours(100)};
  bench.engines.faults = {
      {150, [](FaultSite& site) { site.roundOff = 0.5; }},
      {900, [](FaultSite& /*site*/) { throw std::domain_error("stands in for a kill"); }}};
  EXPECT_THROW(bench.run(), std::domain_error);
  EXPECT_EQ(bench.store.load().at(0).errors.roundOff, 1U);
}

TEST_F(Resume, ACheckpointThatHoldsAFinalZeroProvesNothing) {
  put("c", termHolding(0, kComposite, kComposite - 2, 3));
  put("t", termHolding(mpz_class(1) << (kComposite + 1) / 2, kComposite, kComposite - 3, 3));
  finishRight();
  EXPECT_THAT(bench.user.heard, HasSubstr("cannot show a prime"));
  EXPECT_EQ(bench.user.starts.back(), 0U);
  EXPECT_THAT(folder.names(), Contains("c2207.bad2"));
}

TEST_F(Resume, ATrueLastTermOfACompositeIsEnough) {
  put("c", trueTerm(kComposite, kComposite - 2, 3));
  finishRight();
  EXPECT_EQ(bench.engines.squarings, 0U);
}

TEST_F(Resume, ATestGoesOnWhileItCannotSave) {
  create_directory(folder / "c2207.draft");
  bench.user.onLine = [&](const std::string& /*cannotWrite*/) { remove(folder / "c2207.draft"); };
  finishRight();
  EXPECT_THAT(bench.user.heard, HasSubstr("saving works again"));
  EXPECT_EQ(bench.store.load().at(0).term.iteration, 1205U);
}

}  // namespace
}  // namespace culehmer::test
