// The real program in a folder that other workers and AutoPrimeNet use too.
#include <gmock/gmock.h>

#include "support/program.h"
#include "support/reference.h"
#include "work/locks.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

class SharedFolder : public ::testing::Test {
 protected:
  SharedFolder() { folder.write("culehmer.ini", "ResultsFormat=text"); }

  [[nodiscard]] std::string succeed(std::string_view arguments) const {
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 0) << ending.errors;
    return ending.output;
  }

  Folder folder;
};

TEST_F(SharedFolder, WorkThatIsTakenIsLeftAloneAndSaidToBe) {
  folder.write("worktodo.txt", "Test=11\nPRP=1,2,11,-1\nTest=15\nTest=23\n");
  folder.write("M11.finishing", "the other worker's");
  const auto claim = tryToClaim(folder.path(), 11, nullptr);
  EXPECT_THAT(succeed(""), HasSubstr("All the work in worktodo.txt is taken"));
  EXPECT_THAT(succeed("11"), HasSubstr("M11 is taken"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(StartsWith(resultStart(23))));
  EXPECT_EQ(folder.read("worktodo.txt"), "Test=11\nPRP=1,2,11,-1\nTest=15\n");
  EXPECT_EQ(folder.read("M11.finishing"), "the other worker's");
}

TEST_F(SharedFolder, AKilledWorkersTestIsTakenOverFromItsCheckpoint) {
  folder.write("worktodo.txt", "Test=9973\n");
  {
    Program doomed(folder, "-x 1 -c 10");  // it cannot finish until its output is read
    ASSERT_TRUE(doomed.lineWith("Iteration 10 "));
    EXPECT_THAT(succeed(""), HasSubstr("is taken"));
  }
  EXPECT_THAT(succeed(""), HasSubstr("Continuing M9973"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(StartsWith(resultStart(9973))));
}

TEST_F(SharedFolder, DevicesRunsALabelledWorkerOnEachCard) {
  folder.write("worktodo.txt", "Test=4441\nTest=11\n");
  folder.write("worktodo.add", "Test=23\nTest=1277\n");
  EXPECT_THAT(succeed("--devices 0,0,GPU-5c --label a\\"),
              AllOf(HasSubstr("[a\\, card 0 #1] "), HasSubstr("[a\\, card 0 #2] "),
                    HasSubstr("[a\\, card GPU-5c] ")));
  EXPECT_THAT(folder.lines("results.txt"),
              UnorderedElementsAre(StartsWith(resultStart(4441)), StartsWith(resultStart(11)),
                                   StartsWith(resultStart(23)), StartsWith(resultStart(1277))));
  EXPECT_THAT(folder.names(), ElementsAre("culehmer.ini", "culehmer.log", "results.txt", "worktodo.txt"));
}

TEST_F(SharedFolder, DevicesNamesAMissingWorkFileOnce) {
  const Ending ending = runProgram(folder, "--devices 0,1");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, StartsWith("error: there is no work file"));
  EXPECT_THAT(folder.names(), ElementsAre("culehmer.ini"));
}

TEST_F(SharedFolder, ALineThatCannotRunHereHoldsUpNoOther) {
  folder.write("worktodo.txt", "Test=N/A,9973,4099K\nTest=23\n");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, HasSubstr("error: worktodo.txt line 1: no engine has an FFT length 4099K"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(StartsWith(resultStart(23))));
  EXPECT_TRUE(Program(folder, "--wait").lineWith("Waiting for more."));
}

TEST_F(SharedFolder, LockedAdditionsAreWaitedForOnlyWhenAllElseIsDone) {
  folder.write("worktodo.txt", "Test=11\nTest=13\n");
  folder.write("worktodo.add", "Test=23\n");
  folder.write("worktodo.add.lck", "");
  Program program(folder, "");
  ASSERT_TRUE(program.lineWith("M( 13 )P"));
  ASSERT_TRUE(remove(folder / "worktodo.add.lck"));
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.lines("results.txt"), SizeIs(3));
}

TEST_F(SharedFolder, AResultThatIsStuckInAnotherQueueHoldsUpNothing) {
  folder.write("M11.finishing", sourceFile("tests/data/M11.finishing"));
  folder.write("results.txt.lck", "");
  folder.write("worktodo-1.txt", "Test=23\n");
  create_directory(folder / "progress-23");
  folder.write("progress-23/notes", "mine");
  EXPECT_THAT(succeed("--worker 1"), HasSubstr("M( 23 )C"));
  EXPECT_TRUE(exists(folder / "M11.finishing"));
  EXPECT_EQ(folder.read("progress-23/notes"), "mine");
}

TEST_F(SharedFolder, WaitsForMoreWorkIfAsked) {
  Program program(folder, "--wait");
  ASSERT_TRUE(program.lineWith("Waiting for more."));
  {
    const auto lock = lockFile(folder / "worktodo.add", {});
    folder.write("worktodo.add", "Test=15\nTest=23\n");
  }
  ASSERT_TRUE(program.lineWith("Waiting for more."));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(StartsWith(resultStart(23))));
}

TEST_F(SharedFolder, LeavesProgressForAutoPrimeNetUntilTheTestIsDone) {
  for (const auto& [line, file, start] :
       {std::tuple("Test=9973", "9973-2.ll", "OWL LL 13 N=1*2^9973-1 k=2 time="),
        {"PRP=1,2,9973,-1", "9973-2.prp",
         "OWL PRP 13 N=1*2^9973-1 k=2 block=0 res64=0000000000000051 err=0 time="}}) {
    folder.write("worktodo-3.txt", line);
    Program program(folder, "--worker 3 -x 2 --proof-power 0");
    ASSERT_TRUE(program.lineWith("Iteration 4 "));
    EXPECT_THAT(folder.read(std::string("progress-9973/") + file), StartsWith(start));
    EXPECT_EQ(program.wait().status, 0);
    EXPECT_THAT(folder.names(), ElementsAre("culehmer.ini", "culehmer.log", "gpuowl-3.log", "results-3.txt",
                                            "worktodo-3.txt"));
  }
  EXPECT_THAT(folder.lines("results-3.txt"), SizeIs(2));
}

}  // namespace
}  // namespace culehmer::test
