// The real program keeps track of which assignment is which, and says what to hand in.
#include <gmock/gmock.h>

#include "support/owl_writer.h"
#include "support/program.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

const std::string kKey = "0123456789ABCDEF0123456789ABCDEF";
const std::string kOtherKey = "FEDCBA9876543210FEDCBA9876543210";

std::size_t timesIn(const std::string& text, std::string_view words) {
  std::size_t times = 0;
  for (std::size_t at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) ++times;
  return times;
}

class Assignments : public ::testing::Test {
 protected:
  std::string work(const std::string& lines, std::string_view arguments = "") {
    folder.write("worktodo.txt", lines);
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 0) << ending.errors;
    errors = ending.errors;
    return ending.output;
  }

  Folder folder;
  std::string errors;
};

TEST_F(Assignments, AKeyThatIsCorrectedDuringTheTestGoesIntoItsResult) {
  folder.write("worktodo.txt", "Test=" + kKey + ",9973,60,1\n");
  Program program(folder, "-x 1");  // it cannot finish until its output is read
  ASSERT_TRUE(program.lineWith("Starting"));
  folder.write("worktodo.txt", "Test=" + kOtherKey + ",9973,60,1\n");
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(EndsWith(R"("aid":")" + kOtherKey + R"("})")));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

TEST_F(Assignments, AKeyThatHasItsResultIsNotRunAgain) {
  const std::string line = "Test=" + kKey + ",1277,60,1\n";
  EXPECT_EQ(timesIn(work(line + line + line + "Test=" + kOtherKey + ",1277\n"), "Starting"), 2U);
  EXPECT_EQ(timesIn(errors, "the key " + kKey + " already has its result"), 1U);
  EXPECT_EQ(folder.read("worktodo.txt"), "");

  rename(folder / "results.txt", folder / "results_sent.txt");
  EXPECT_THAT(work(line), Not(HasSubstr("Starting")));
  EXPECT_THAT(work("PRP=" + kKey + ",1,2,1277,-1\n"), HasSubstr("Starting"));  // another kind of test
}

TEST_F(Assignments, AKeyIsNotRunAgainFromAnotherWorkersFile) {
  const std::string line = "Test=" + kKey + ",1277,60,1\n";
  folder.write("worktodo-3.txt", line);
  ASSERT_THAT(runProgram(folder, "--worker 3").output, HasSubstr("Starting"));
  EXPECT_THAT(work(line), Not(HasSubstr("Starting")));
}

TEST_F(Assignments, AResultNeverTakesTheKeyOfALineThatWasWaitingBehindIt) {
  const std::string second = "DoubleCheck=" + kOtherKey + ",9973,60,1\n";
  folder.write("worktodo.txt", "Test=" + kKey + ",9973,60,1\n" + second);
  Program program(folder, "-x 1");
  ASSERT_TRUE(program.lineWith("Starting"));
  folder.write("worktodo.txt", second);
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(kKey), HasSubstr(kOtherKey)));
}

TEST_F(Assignments, ASecondTestOfAPrimeIsWholeAndLeavesTheFirstOnesSaves) {
  for (const auto& [line, save] : {std::pair("Test=4423\n", "c4423"), {"PRP=1,2,4423,-1\n", "M4423.prp"}}) {
    work(line);
    const std::string first = folder.read(save);
    EXPECT_THAT(work(line), AllOf(HasSubstr("Starting M4423"), Not(HasSubstr("Continuing"))));
    EXPECT_EQ(folder.read(save + std::string(".test1")), first);
  }
  EXPECT_THAT(folder.lines("results.txt"), SizeIs(4));
}

TEST_F(Assignments, APrimeThatAnEarlierVersionLeftUnmarkedIsKnownByItsResult) {
  work("Test=4423\n");
  ASSERT_TRUE(remove(folder / "M4423.ll-finished"));
  EXPECT_THAT(work("DoubleCheck=4423\n"), AllOf(HasSubstr("Starting M4423"), Not(HasSubstr("Continuing"))));
}

TEST_F(Assignments, ADoubleCheckTakesNothingFromATestThatPrpllHasReported) {
  writePrpllLlSave(folder, 1277, 1000);
  folder.write("results_sent-0.txt",
               R"({"status":"C", "exponent":1277, "worktype":"LL", "program":{"name":"prpll"}})");
  EXPECT_THAT(work("DoubleCheck=1277\n"), AllOf(HasSubstr("Starting M1277"), Not(HasSubstr("Took over"))));
  EXPECT_THAT(errors, HasSubstr("results_sent-0.txt"));
}

TEST_F(Assignments, ASecondProofReplacesNoOther) {
  EXPECT_THAT(
      work("PRP=1,2,5039,-1\nPRP=1,2,5039,-1,\"10079\"\n", "--proof-power 2"),
      AllOf(ContainsRegex("first send the line for M5039 from results.txt .* then upload proof.5039-2.proof"),
            ContainsRegex("then upload proof.5039-2-2.proof")));
  EXPECT_THAT(folder.read("proof/5039-2.proof"), HasSubstr("NUMBER=M5039\n"));
  EXPECT_THAT(folder.read("proof/5039-2-2.proof"), HasSubstr("NUMBER=M5039/10079\n"));
}

TEST_F(Assignments, APrimeGetsABannerAndAFileAndTheResultItsCredit) {
  folder.write("culehmer.ini", "User=me\nComputer = attic # upstairs\n");
  EXPECT_THAT(work("Test=" + kKey + ",1279\nTest=1277\n"),
              AllOf(HasSubstr("***   M1279 IS PRIME   ***"), Not(HasSubstr("M1277 IS")),
                    HasSubstr("To hand in: send the line for M1277 from results.txt to https://")));
  const std::string result = folder.lines("results.txt").at(0);
  EXPECT_THAT(result, EndsWith(R"("user":"me","computer":"attic","aid":")" + kKey + R"("})"));
  EXPECT_THAT(folder.lines("PRIME-1279.txt"), ElementsAre("M1279 IS PRIME", result));
  EXPECT_FALSE(exists(folder / "PRIME-1277.txt"));
}

TEST_F(Assignments, WhatALineOrAFlagAsksInVainGetsOneNotice) {
  const std::string output =
      work("Test=1277,60,0\nPRP=1,2,521,-1,60,1.5\nPRP=1,2,523,-1,60,0\nTest=FFT2=4099K,23\n", "--shift 5");
  EXPECT_EQ(timesIn(output, "P-1 factoring is still to do"), 2U);
  EXPECT_EQ(timesIn(output, "--shift has no effect on a PRP test"), 1U);
  EXPECT_EQ(timesIn(output, "FFT2= is left aside for M23"), 1U);
  EXPECT_THAT(folder.lines("results.txt"), SizeIs(4));
}

TEST_F(Assignments, TheLastLineCountsTheLinesThatAreLeft) {
  EXPECT_THAT(work("# a comment\nFactor=11,1,2\nTest=11\nFactor=13,1,2\n"),
              HasSubstr("2 work lines are left."));
  folder.write("worktodo.txt", "Test=15\n");
  EXPECT_THAT(runProgram(folder, "").errors, HasSubstr("1 work line is left"));
}

TEST_F(Assignments, APlainStartBesideAWorkersFileNamesTheFlag) {
  folder.write("worktodo-0.txt", "Test=11\n");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, HasSubstr("start with --worker 0"));
  EXPECT_THAT(work(""), HasSubstr("start with --worker 0"));
}

}  // namespace
}  // namespace culehmer::test
