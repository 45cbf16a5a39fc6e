// The real program where one file is in a bad way: that costs no more than itself. A folder in a file's place
// stands in for any refusal, since permissions do not bind every user.
#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "support/program.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

constexpr std::string_view kResultOf11 = "00000000000006c8";
constexpr std::string_view kResultOf1277 = "5613a480590e78ba";

class LocalTrouble : public ::testing::Test {
 protected:
  // Leaves M1277.finishing and the proof beside it, as a kill just after the last iteration would.
  void finishAPrpTestButRecordNothing() const {
    folder.write("worktodo.txt", "PRP=1,2,1277,-1\n");
    folder.write("results.txt.lck", "");
    {
      Program program(folder, "--proof-power 3");
      ASSERT_TRUE(program.lineWith("is composite"));
      while (!exists(folder / "M1277.finishing")) std::this_thread::yield();
    }
    ASSERT_TRUE(remove(folder / "results.txt.lck"));
  }

  Folder folder;
};

TEST_F(LocalTrouble, AProofThatIsRefusedWaitsAndHoldsUpNothing) {
  folder.write("proof", "in the way");
  folder.write("worktodo.txt", "PRP=1,2,1277,-1\nTest=1277\n");
  const Ending ending = runProgram(folder, "--proof-power 3");
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.errors, HasSubstr("the proof waits in proof-held"));
  EXPECT_THAT(folder.lines("results.txt"), SizeIs(2));
  EXPECT_EQ(runProgram(folder, "").status, 0);

  remove(folder / "proof");
  folder.write("proof-held/11-1-0123.proof", "damaged");
  EXPECT_THAT(runProgram(folder, "").errors, HasSubstr("11-1-0123.proof is damaged"));
  EXPECT_EQ(folder.read("proof/1277-3.proof"), sourceFile("tests/data/1277-3.proof"));
  EXPECT_FALSE(exists(folder / "proof/11-1.proof"));
}

TEST_F(LocalTrouble, AProofThatWasDamagedWhileItWaitedIsBuiltAgain) {
  ASSERT_NO_FATAL_FAILURE(finishAPrpTestButRecordNothing());
  folder.write("M1277.residues/verified", "damaged");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.errors, HasSubstr("is not as it was written"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr("f552f388aa55d749a9c91dd0102545f0")));
  EXPECT_EQ(folder.read("proof/1277-3.proof"), sourceFile("tests/data/1277-3.proof"));
}

TEST_F(LocalTrouble, AResultGoesToTheResultsFileThatTheUserHasSinceNamed) {
  ASSERT_NO_FATAL_FAILURE(finishAPrpTestButRecordNothing());
  create_directory(folder / "results.txt");
  folder.write("culehmer.ini", "ResultsFile=better.txt");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.output, Not(HasSubstr("Starting")));
  EXPECT_THAT(folder.lines("better.txt"), ElementsAre(HasSubstr("076d5c08e15214ed")));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

TEST_F(LocalTrouble, AnUnreadableSaveOrNoteHoldsUpOnlyItsOwnLine) {
  for (const std::string name : {"c1277", "M1277.finishing"}) {
    create_directory(folder / name);
    folder.write("results.txt", "");
    folder.write("worktodo.txt", "Test=1277\nTest=11\n");
    const Ending ending = runProgram(folder, "");
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.errors, HasSubstr("error: worktodo.txt line 1: cannot read " + name));
    EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(kResultOf11)));
    remove(folder / name);
  }
}

TEST_F(LocalTrouble, AWaitingWorkerOutlastsAnUnreadableWorkFileAndAnUnreadableSave) {
  create_directory(folder / "worktodo.txt");
  create_directory(folder / "c1277");
  folder.write("M11.finishing", sourceFile("tests/data/M11.finishing"));
  Program program(folder, "--wait");
  ASSERT_TRUE(program.lineWith("An earlier run finished M11"));
  folder.write("better.txt", '#' + std::string(200'000, 'x') + "\nTest=1277\n");
  remove(folder / "worktodo.txt");
  rename(folder / "better.txt", folder / "worktodo.txt");
  ASSERT_TRUE(program.lineWith("1 work line is left. Waiting for more."));
  remove(folder / "c1277");
  ASSERT_TRUE(program.lineWith("the line for M1277"));
  EXPECT_THAT(folder.lines("results.txt"),
              ::testing::UnorderedElementsAre(HasSubstr("6c8"), HasSubstr(kResultOf1277)));
}

TEST_F(LocalTrouble, AResultThatIsStuckHoldsUpNoOtherLine) {
  create_directory(folder / "worktodo.txt.draft");
  folder.write("worktodo.txt", "Test=1277\nTest=11\n");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.errors, HasSubstr("error: cannot write worktodo.txt.draft"));

  remove(folder / "worktodo.txt.draft");
  EXPECT_THAT(runProgram(folder, "").output, Not(HasSubstr("Starting")));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(kResultOf1277), HasSubstr(kResultOf11)));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

TEST_F(LocalTrouble, AResultThatHasBeenSentWhileItsLineWasStuckIsNotRecordedAgain) {
  create_directory(folder / "worktodo.txt.draft");
  create_directory(folder / "results-1.txt");  // another worker's, which cannot be read for now
  folder.write("worktodo.txt", "Test=1277\n");
  ASSERT_EQ(runProgram(folder, "").status, 1);
  rename(folder / "results.txt", folder / "results_sent.txt");
  remove(folder / "results-1.txt");
  remove(folder / "worktodo.txt.draft");
  EXPECT_EQ(runProgram(folder, "").status, 0);
  EXPECT_THAT(folder.names(), ElementsAre("culehmer.log", "results_sent.txt", "worktodo.txt"));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

TEST_F(LocalTrouble, AKeyWaitsWhileAResultsFileCannotBeRead) {
  create_directory(folder / "results_sent.txt");
  folder.write("worktodo.txt", "Test=ABCDEF,1277\nTest=11\n");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, HasSubstr("line 1: cannot read results_sent.txt"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(kResultOf11)));
}

TEST_F(LocalTrouble, AnotherProgramsLockOnTheResultsHoldsUpNoOtherLine) {
  folder.write("results.txt.lck", "");
  folder.write("worktodo.txt", "Test=1277\nTest=11\n");
  Program program(folder, "");
  ASSERT_TRUE(program.lineWith("M( 11 )C"));
  ASSERT_TRUE(remove(folder / "results.txt.lck"));
  const Ending ending = program.wait();
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.errors,
              HasSubstr("M1277 is safe, and will be recorded once results.txt is no longer locked"));
  EXPECT_THAT(folder.lines("results.txt"),
              ::testing::UnorderedElementsAre(HasSubstr(kResultOf1277), HasSubstr(kResultOf11)));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

TEST_F(LocalTrouble, HundredsOfBadLinesGiveAFewWarningsAndHoldUpNothing) {
  std::string lines;
  for (int i = 0; i < 500; ++i)
    lines += "x\nTest=9973,1024M #" + std::to_string(i) + "\nTest=" + std::to_string(2 * i + 4) + '\n';
  folder.write("worktodo.txt", lines + "Test=11\n");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 2);
  EXPECT_LE(std::ranges::count(ending.errors, '\n'), 22);
  EXPECT_THAT(ending.errors, HasSubstr("1500 work lines are left"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(kResultOf11)));
}

TEST_F(LocalTrouble, NoControlCharacterOfAFilesNameReachesTheTerminal) {
  folder.write("culehmer.ini", "ResultsFile=a\x1b[2J/results.txt");
  EXPECT_THAT(runProgram(folder, "11").errors, AllOf(HasSubstr(R"(a\x1b[2J)"), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace culehmer::test
