// P−1 in the real program.
#include <gmock/gmock.h>

#include <csignal>

#include "support/program.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

const std::string kKey = "0123456789ABCDEF0123456789ABCDEF";

auto withKey() { return EndsWith(R"("aid":")" + kKey + R"("})"); }

class Factoring : public ::testing::Test {
 protected:
  std::string work(const std::string& lines, const std::string& flags = "") {
    folder.write("worktodo.txt", lines);
    const Ending ending = runProgram(folder, flags);
    EXPECT_EQ(ending.status, 0) << ending.errors;
    return ending.output;
  }

  [[nodiscard]] std::vector<std::string> results() const { return folder.lines("results.txt"); }

  void expectNothingLeft() const {
    EXPECT_EQ(folder.read("worktodo.txt"), "");
    EXPECT_THAT(folder.names(), ElementsAre("culehmer.log", "results.txt", "worktodo.txt"));
  }

  Folder folder;
};

TEST_F(Factoring, TheCommandLineFindsAndAnnouncesAFactor) {
  const Ending ending = runProgram(folder, "1289 --pm1 --b1 13 --b2 3e5 -x 2000");
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.output, AllOf(HasSubstr("B1 = 13 and B2 = 300000: the chance of a factor is"),
                                   ContainsRegex("Iteration 2000 / .*stage 2"),
                                   HasSubstr("***   M1289 has the factor 108817410937   ***")));
  EXPECT_THAT(results(), ElementsAre(StartsWith(R"({"status":"F","exponent":1289,"worktype":"P-1",)"
                                                R"("factors":["108817410937"],"b1":13,"b2":300000,)")));
  EXPECT_THAT(folder.names(), ElementsAre("culehmer.log", "results.txt"));
}

TEST_F(Factoring, BoundsThatAreNotGivenAreChosen) {
  for (const char* flags : {"1277 --pm1", "1277 --pm1 --b1 500", "1277 --pm1 --b2 50000"})
    EXPECT_EQ(runProgram(folder, flags).status, 0);
  EXPECT_THAT(results(), ElementsAre(HasSubstr(R"("b1":10000,"b2":)"), HasSubstr(R"("b1":500,"b2":)"),
                                     HasSubstr(R"(,"b2":50000,)")));
}

TEST_F(Factoring, BadBoundsGetAClearError) {
  for (const auto& [flags, words] : std::vector<std::pair<std::string, std::string>>{
           {"1277 --pm1 --b1 1", "B1 must be a whole number from 2 to 1000000000, not \"1\""},
           {"1277 --pm1 --b1 2e9", "B1 must be a whole number from 2 to 1000000000"},
           {"1277 --pm1 --b2 1e14", "B2 must be a whole number from 2 to 10000000000000"},
           {"1277 --pm1 --b1 many", "not \"many\""},
           {"1277 --pm1 --b1 1000 --b2 999", "B2 = 999 is below B1 = 1000"},
           {"1277 --b1 1000", "need --pm1"},
           {"--pm1", "needs an exponent"},
           {"1277 --pm1 --iters 10", "no trial of P-1"},
           {"1277 --pm1 --card-memory 7", "such as 7G"}}) {
    const Ending ending = runProgram(folder, flags);
    EXPECT_EQ(ending.status, 2) << flags;
    EXPECT_THAT(ending.errors, HasSubstr(words));
  }
  EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(Factoring, LinesOfItsOwnGiveTheirResults) {
  work("Pminus1=" + kKey +
       ",1,2,1277,-1,1000,20000\n"
       "B1=1000,B2=1000;PFactor=1,2,1097,-1,60,2,\"980719\"\n"
       "Pfactor=1,2,1283,-1,70,1\n"
       "Pminus1=1,2,29,-1,50000,0\n");
  EXPECT_THAT(folder.read("culehmer.log"),
              HasSubstr("M1283 would save more time than they take, and its line is"));
  EXPECT_THAT(
      results(),
      ::testing::UnorderedElementsAre(
          AllOf(StartsWith(R"({"status":"NF","exponent":1277,"worktype":"P-1","b1":1000,"b2":20000,)"),
                withKey()),
          HasSubstr(R"("known-factors":["980719"],"worktype":"P-1","factors":["4666639"],"b1":1000,"fft)"),
          HasSubstr(R"("factors":["233","1103","2089"],"b1":50000,"fft)")));
  expectNothingLeft();
}

TEST_F(Factoring, Stage1IsKeptWhileItsExponentHasLines) {
  const std::string output = work("Pminus1=1,2,1289,-1,13,1000\nTest=1289\nPminus1=1,2,1289,-1,13,270577\n");
  EXPECT_THAT(output, HasSubstr("Stage 1 of M1289 is done already."));
  EXPECT_THAT(results(), ElementsAre(HasSubstr(R"("NF")"), HasSubstr(R"("LL")"), HasSubstr("108817410937")));
  expectNothingLeft();
}

TEST_F(Factoring, TheCommandLineLeavesStage1ForALineThatIsQueued) {
  work("Pminus1=1,2,1277,-1,100,5000\n", "1277 --pm1 --b1 100 --b2 1000");
  EXPECT_THAT(runProgram(folder, "").output, HasSubstr("Stage 1 of M1277 is done already"));
  expectNothingLeft();
}

TEST_F(Factoring, OneWorkerLeavesStage1ForAnothersLine) {
  folder.write("worktodo-1.txt", "Pminus1=1,2,1277,-1,100,5000\n");
  work("Pminus1=1,2,1277,-1,100,1000\n");
  EXPECT_THAT(runProgram(folder, "--worker 1").output, HasSubstr("Stage 1 of M1277 is done already"));
  EXPECT_FALSE(exists(folder / "M1277.pm1"));
}

TEST_F(Factoring, ALastLineThatDoesNotPayLeavesNoSaves) {
  work("Pminus1=1,2,1277,-1,100,1000\nPfactor=1,2,1277,-1,70,2\n");
  expectNothingLeft();
}

TEST_F(Factoring, WithNoFactorTheTestFollowsWithTheSameKey) {
  work("B1=100,B2=2000;PRP=" + kKey + ",1,2,1277,-1,60,1.3\nB1=100;DoubleCheck=1279,60,0\n",
       "--proof-power 0");
  EXPECT_THAT(results(),
              ElementsAre(AllOf(HasSubstr(R"("NF","exponent":1277,)"), withKey()),
                          AllOf(HasSubstr(R"("PRP-3")"), withKey()), HasSubstr(R"("NF","exponent":1279,)"),
                          HasSubstr(R"("P","exponent":1279,)")));
  EXPECT_FALSE(exists(folder / "M1277.pm1"));
}

TEST_F(Factoring, AFactorEndsTheAssignmentAndEveryLineWithItsKey) {
  work("B1=1000;Test=" + kKey + ",1097,60,0\nPRP=" + kKey + ",1,2,1097,-1,60,0\n");
  EXPECT_THAT(results(), ElementsAre(AllOf(HasSubstr(R"("factors":["980719","4666639"])"), withKey())));
  expectNothingLeft();
}

TEST_F(Factoring, ItIsLeftOutIfItIsOffOrTheTestHasBegun) {
  folder.write("c1277", sourceFile("tests/data/c1277"));
  EXPECT_THAT(work("B1=100;Test=1277,60,0\n"), HasSubstr("since its test has begun"));
  folder.write("culehmer.ini", "PMinus1=off\n");
  EXPECT_THAT(work("B1=1000;Test=1097,60,0\n"), HasSubstr("since PMinus1 is off"));
  EXPECT_THAT(results(), ElementsAre(HasSubstr(R"("LL")"), HasSubstr(R"("LL")")));
}

TEST_F(Factoring, WithTooLittleMemoryItReportsStage1Alone) {
  const Ending ending = runProgram(folder, "86243 --pm1 --b1 10 --b2 1000 --card-memory 1M");
  EXPECT_THAT(ending.errors, HasSubstr("too little memory for stage 2"));
  EXPECT_THAT(results(), ElementsAre(AllOf(HasSubstr(R"("b1":10,)"), Not(HasSubstr(R"("b2")")))));
}

TEST_F(Factoring, StatusShowsTheStageAndOwnsTheSaves) {
  folder.copyFromSource("tests/data/pminus1");
  for (const char* line : {"Pminus1=1,2,1289,-1,13,270577\n", "B1=13;PRP=1,2,1289,-1,60,1\n"}) {
    folder.write("worktodo.txt", line);
    EXPECT_THAT(runProgram(folder, "--status").output,
                AllOf(ContainsRegex("stopped .*% of stage 2"), Not(HasSubstr("no line owns"))));
  }
  folder.write("worktodo.txt", "");
  EXPECT_THAT(runProgram(folder, "--status").output,
              ContainsRegex("M1289 P-1  unfinished .*B  M1289.pm1\r?\n"));
}

#ifdef SIGKILL
TEST_F(Factoring, KillsInBothStagesLoseNoFactorAndGiveOneResult) {
  folder.write("worktodo.txt", "B1=3000,B2=100000;PRP=" + kKey + ",1,2,100403,-1,60,1,\"200807\"\n");
  for (const char* stage : {"stage 1", "stage 1", "stage 2", "stage 2"}) {
    Program program(folder, std::string("-x 300 -c 200") + (stage[6] == '2' ? " --card-memory 8M" : ""));
    while (program.lineWith("Iteration").value().find(stage) == std::string::npos) {
    }
    program.signal(SIGKILL);
    program.wait();
  }
  EXPECT_THAT(runProgram(folder, "").output, HasSubstr("Continuing M100403"));
  EXPECT_THAT(results(), ElementsAre(AllOf(HasSubstr("104056068374569"), withKey())));
  expectNothingLeft();
}

TEST_F(Factoring, TheLineIsRewrittenInPlace) {
  folder.write("worktodo.txt",
               "# mine\r\nB1=2,B2=2; PRP = " + kKey + ",1,2,216091,-1,60, 1.3 ,3,1 # 7\r\n#\r\n");
  Program program(folder, "-x 10 --proof-power 0");
  ASSERT_TRUE(program.lineWith("Iteration 20 / 216091"));
  program.signal(SIGTERM);
  program.wait();
  EXPECT_EQ(folder.read("worktodo.txt"),
            "# mine\r\nB1=2,B2=2; PRP = " + kKey + ",1,2,216091,-1,60, 0 ,3,1 # 7\r\n#\r\n");
  EXPECT_THAT(runProgram(folder, "--status").output, Not(HasSubstr("no line owns")));
}

// The GCD at this size takes seconds, and the next line a moment.
TEST_F(Factoring, TheNextLineGoesOnDuringTheGcdAndAStopDoesNotWaitForIt) {
  folder.write("worktodo.txt", "Pminus1=1,2,30402457,-1,2,2\nTest=11\n");
  Program program(folder, "--workers 1");
  ASSERT_TRUE(program.lineWith("M( 11 )C"));
  program.signal(SIGTERM);
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.read("worktodo.txt"), StartsWith("Pminus1="));
}
#endif

}  // namespace
}  // namespace culehmer::test
