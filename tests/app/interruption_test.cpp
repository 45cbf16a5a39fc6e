// The real program under signals, kills, a closed pipe and a full disk.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <random>
#include <thread>

#include "common/hashes.h"
#include "kinds/ll/ll_checkpoint.h"
#include "kinds/prp/prp_checkpoint.h"
#include "math/mersenne.h"
#include "support/program.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// The longer it takes, the later a kill may come, so that even a busy computer gets to the end.
void killUntilDone(const Folder& folder, std::mt19937& random, int& kills) {
  constexpr int kKillsForAnotherLine = 40;
  const int killsBefore = kills;
  for (int status = -SIGKILL; status != 0; kills += status != 0 ? 1 : 0) {
    Program program(folder, "-c 200 -x 600 --shift 0");
    const unsigned mostLines = 6 + (kills - killsBefore) / kKillsForAnotherLine;
    for (auto lines = random() % mostLines; lines != 0; --lines) program.lineWith("");
    std::this_thread::sleep_for(std::chrono::microseconds(random() % (16U << random() % 9)));
    program.signal(SIGKILL);
    const Ending ending = program.wait();
    status = ending.status;
    ASSERT_THAT(status, ::testing::AnyOf(0, -SIGKILL));
    ASSERT_EQ(ending.errors, "");  // no file was ever found damaged
  }
}

TEST(Interruption, EachStopSignalSavesAndTheNextStartGoesOn) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=756839\n");
  std::uint64_t saved = 0;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
    Program program(folder, "-x 10");
    ASSERT_TRUE(program.lineWith(saved == 0 ? "Starting" : fmt::format("@ iteration {} ", saved + 1)));
    ASSERT_TRUE(program.lineWith("Iteration"));
    program.signal(signal);
    ASSERT_EQ(program.wait().status, 0);
    const std::uint64_t now = decodeLlCheckpoint(folder.read("c756839"), 756839).term.iteration;
    EXPECT_GT(now, saved);
    saved = now;
  }
  EXPECT_EQ(folder.read("worktodo.txt"), "Test=756839\n");
}

// At this size the check takes many seconds, and would end by saying that a square plus 2 fails.
TEST(Interruption, AStopDoesNotWaitForTheJacobiCheck) {
  constexpr std::uint64_t kExponent = 57885161;
  const Folder folder;
  gmp_randclass random(gmp_randinit_mt);
  const mpz_class root = random.get_z_bits(kExponent / 2);
  folder.write("c57885161", encodeCheckpoint({.term = {kExponent, kExponent - 2, 0, root * root + 2}}));
  Program program(folder, "57885161");
  ASSERT_TRUE(program.lineWith("Continuing"));
  program.signal(SIGTERM);
  const Ending ending = program.wait();
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.output + ending.errors,
              AllOf(HasSubstr("Stopped"), Not(HasSubstr("Jacobi check failed"))));
}

TEST(Interruption, HundredsOfKillsGiveEachResultOnce) {
  std::string queue;
  std::vector<::testing::Matcher<std::string>> expected;
  // Small and large, a prime twice over, and a composite twice over.
  for (const unsigned exponent :
       {2203U, 11U, 1277U, 1277U, 2U, 521U, 521U, 23U, 1279U, 37U, 59U, 2207U, 67U, 257U}) {
    queue += fmt::format("Test={}\n", exponent);
    expected.push_back(StartsWith(resultStart(exponent)));
  }

  std::mt19937 random(6);
  for (int kills = 0; kills < 300;) {
    const Folder folder;
    folder.write("culehmer.ini", "ResultsFormat=text");
    folder.write("worktodo.txt", queue);
    ASSERT_NO_FATAL_FAILURE(killUntilDone(folder, random, kills));
    ASSERT_THAT(folder.lines("results.txt"), ::testing::ElementsAreArray(expected));
    ASSERT_EQ(folder.read("worktodo.txt"), "");
    ASSERT_FALSE(exists(folder / "c2207") || exists(folder / "t2207") || exists(folder / "j2207"));
  }
}

TEST(Interruption, KillsGiveEachPrpResultOnceAndWithItsProof) {
  std::mt19937 random(7);
  for (int kills = 0; kills < 150;) {
    const Folder folder;
    folder.write("culehmer.ini", "ProofPower=3");
    folder.write("worktodo.txt", "PRP=1,2,1277,-1\nCert=1,2,1277,-1,100\nPRP=1,2,1277,-1\n");
    folder.write("M1277.cert", Mersenne(1277).toBytes(3));
    ASSERT_NO_FATAL_FAILURE(killUntilDone(folder, random, kills));
    const std::string proof = sourceFile("tests/data/1277-3.proof");
    const auto prp = AllOf(HasSubstr(R"("res64":"076d5c08e15214ed")"), HasSubstr(inHex(md5(proof))));
    ASSERT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(R"("sha3-hash":"77f505f1)"), prp, prp));
    ASSERT_EQ(folder.read("proof/1277-3.proof"), proof);
    ASSERT_EQ(folder.read("worktodo.txt"), "");
    ASSERT_FALSE(exists(folder / "M1277.prp") || exists(folder / "M1277.residues") ||
                 exists(folder / "M1277.cert"));
  }
}

TEST(Interruption, AStopSavesAPrpTestUnlessTheDiskIsFull) {
  const Folder folder;
  const auto stopSoon = [&](const Surroundings& surroundings) {
    Program program(folder, "756839 --prp -x 10", surroundings);
    program.lineWith("Iteration");
    program.signal(SIGTERM);
    return program.wait().status;
  };
  ASSERT_EQ(stopSoon({}), 0);
  const std::string saved = folder.read("M756839.prp");
  EXPECT_GE(decodePrpCheckpoint(saved, 756839).term.iteration, 10U);
  EXPECT_EQ(stopSoon({.largestFile = 50'000}), 1);
  EXPECT_EQ(folder.read("M756839.prp"), saved);
}

TEST(Interruption, AnExponentWhoseResultWasCutOffIsNotTestedAgain) {
  const Folder folder;
  folder.write("M11.finishing", sourceFile("tests/data/M11.finishing"));
  EXPECT_EQ(runProgram(folder, "11").status, 0);
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(StartsWith(resultStart(11))));
}

TEST(Interruption, AClosedPipeLosesNothing) {
  const Folder folder;
  Program program(folder, "9973 -x 1");  // more output than a pipe holds
  program.closeOutput();
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.read("results.txt"), HasSubstr("18157db4bc99e72a"));
}

TEST(Interruption, OutputThatIsLostIsAFailureOnlyWhereItIsAllThatACommandGives) {
  const Folder folder;
  for (const char* const arguments : {"-h", "-v", "--status", "--status --json", "1277 --iters 10"}) {
    const Ending ending = runProgram(folder, arguments, {.fullOutput = true});
    EXPECT_EQ(ending.status, 1) << arguments;
    EXPECT_EQ(ending.errors, "error: cannot write the output\n");
  }
  EXPECT_EQ(runProgram(folder, "1277", {.fullOutput = true}).status, 0);
}

TEST(Interruption, AFullDiskLeavesTheLastSaveAndTheWorkLine) {
  const Folder folder;
  const std::string save = encodeCheckpoint({.term = trueTerm(756839, 10)});
  folder.write("c756839", save);
  folder.write("worktodo.txt", "Test=756839\n");
  Program program(folder, "-c 20 -x 50", {.largestFile = 50'000});
  ASSERT_TRUE(program.lineWith("Iteration 50 "));
  program.signal(SIGTERM);
  const Ending ending = program.wait();
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.errors, AllOf(HasSubstr("cannot write c756839"), HasSubstr("could not be saved")));
  EXPECT_EQ(folder.read("c756839"), save);
  EXPECT_THAT(folder.names(), ElementsAre("c756839", "culehmer.log", "worktodo.txt"));
}

TEST(Interruption, AResultThatCannotBeWrittenAtAllIsShownAndItsWorkLineKept) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=1277\n");
  const Ending ending = runProgram(folder, "", {.largestFile = 1});
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.errors, AllOf(HasSubstr("cannot write the log"), HasSubstr("5613a480590e78ba")));
  EXPECT_EQ(folder.read("worktodo.txt"), "Test=1277\n");
}

TEST(Interruption, AResultThatDoesNotFitIsCompletedByTheNextStart) {
  const Folder folder;
  const std::string earlier(990, '#');
  folder.write("results.txt", earlier + '\n');
  folder.write("worktodo.txt", "Test=1277\n");
  const Ending ending = runProgram(folder, "", {.largestFile = 1000});
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.errors, HasSubstr("the result for M1277 is safe"));
  EXPECT_EQ(folder.read("worktodo.txt"), "Test=1277\n");

  EXPECT_EQ(runProgram(folder, "").status, 0);
  EXPECT_THAT(
      folder.lines("results.txt"),
      ElementsAre(earlier,
                  StartsWith(R"({"status":"C","exponent":1277,"worktype":"LL","res64":"5613a480590e78ba")")));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

}  // namespace
}  // namespace culehmer::test
