// Several tests at once in one process.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <random>

#include "math/mersenne.h"
#include "support/program.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Workers, TrialsRunAtOnceAndGiveOneSummary) {
  const Folder folder;
  const auto summaryWith = [](const mpz_class& residue) {
    return AllOf(HasSubstr("[worker 3] "), HasSubstr("\n{\"exponent\":1277,"), HasSubstr(R"("workers":3})"),
                 HasSubstr(fmt::format(R"("res64":"{:016x}")", low64(residue))));
  };
  EXPECT_THAT(runProgram(folder, "1277 --iters 500 --workers 3").output,
              summaryWith(trueTerm(1277, 500).shifted));
  EXPECT_THAT(runProgram(folder, "1277 --prp --iters 500 --workers 3").output,
              summaryWith(truePrpTerm(1277, 500)));
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(Workers, FourAtOnceThatAreKilledTwentyTimesGiveEachOfFortyResultsOnce) {
  std::string queue;
  std::vector<testing::Matcher<std::string>> expected;
  for (mpz_class prime = 3000; expected.size() < 40;) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    const std::uint64_t exponent = prime.get_ui();
    if (expected.size() % 2 == 0) {
      queue += fmt::format("Test={}\n", exponent);
      expected.push_back(testing::StartsWith(resultStart(exponent)));
    } else {
      queue += fmt::format("PRP=1,2,{},-1\n", exponent);
      expected.push_back(AllOf(HasSubstr(fmt::format(R"("exponent":{},)", exponent)),
                               HasSubstr(fmt::format("{:016x}", low64(trueFermatResidue(exponent))))));
    }
  }
  const Folder folder;
  folder.write("culehmer.ini", "ResultsFormat=text\nWorkers=4");
  folder.write("worktodo.txt", queue);
  std::mt19937 random(4);
  for (int kills = 0; kills < 20; ++kills) {
    // It prints more than a pipe holds, so it cannot get far ahead of the reader.
    Program program(folder, "-x 1 -c 500 --proof-power 2");
    for (auto lines = 1 + random() % 6000; lines != 0; --lines) ASSERT_TRUE(program.lineWith("[worker "));
    program.signal(SIGKILL);
    const Ending ending = program.wait();
    ASSERT_EQ(ending.status, -SIGKILL);
    ASSERT_THAT(ending.errors, Not(HasSubstr("damaged")));
  }
  ASSERT_EQ(runProgram(folder, "--proof-power 2").status, 0);
  EXPECT_THAT(folder.lines("results.txt"), testing::UnorderedElementsAreArray(expected));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

TEST(Workers, RunAtOnceTakeTheNextLineAndAllSaveOnAStop) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=756839\nTest=11\nTest=859433\n");
  Program program(folder, "--workers 2 -x 10 --label=box");
  ASSERT_TRUE(program.lineWith("[box, worker 2] Starting M859433") && program.lineWith(" / 756839") &&
              program.lineWith(" / 859433"));
  program.signal(SIGTERM);
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.names(), testing::IsSupersetOf({"c756839", "c859433"}));
  EXPECT_EQ(folder.read("worktodo.txt"), "Test=756839\nTest=859433\n");
}

TEST(Workers, ALineThatCannotRunEndsTheRunOnlyAfterTheRest) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=4423\nTest=1277,FFT=11K\nTest=4253\n");
  const Ending ending = runProgram(folder, "--workers 3");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, HasSubstr("error: worktodo.txt line 1: no engine has an FFT length 11K"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(R"("P")"), HasSubstr(R"("P")")));
}

TEST(Workers, OneLineRunsOnceThoughItsClaimGoesAway) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=20011\nTest=9973\n");
  Program program(folder, "--workers 2 -x 1");  // it cannot finish until its output is read
  ASSERT_TRUE(program.lineWith("Starting M20011"));
  ASSERT_TRUE(remove(folder / "M20011.claim"));
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.lines("results.txt"), testing::SizeIs(2));
}

TEST(Workers, UnaskedTheCpuRunsOneAtATimeWithNoLabel) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=4423\nTest=11\n");
  EXPECT_THAT(runProgram(folder, "").output, Not(HasSubstr("[worker")));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(":4423,"), HasSubstr(":11,")));
}

TEST(Workers, ANumberOutOfRangeIsRefused) {
  const Folder folder;
  for (const char* const arguments : {"11 --workers 0", "11 --workers 17", "11 --workers many"}) {
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.errors, HasSubstr("--workers"));
  }
}

}  // namespace
}  // namespace culehmer::test
