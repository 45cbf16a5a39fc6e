// The real program, from its command line to its files.
#include "support/program.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class ProgramTest : public ::testing::Test {
 protected:
  std::string succeed(std::string_view arguments) {
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 0) << ending.errors;
    errors = ending.errors;
    return ending.output;
  }

  void expectRefusal(std::string_view arguments, const std::string& cause) const {
    const Folder::Names before = folder.names();
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 2) << arguments;
    EXPECT_THAT(ending.errors, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(ending.output + ending.errors, '\n'), 1) << ending.errors;
    EXPECT_EQ(folder.names(), before);
  }

  Folder folder;
  std::string errors;
};

TEST_F(ProgramTest, WorksThroughAQueue) {
  folder.write("worktodo.txt",
               "# mine\r\nTest=2\r\nFactor=N/A,1277,60,61\r\nDoubleCheck=ABCDEF,4441,60,1\r\nTest=4423");
  EXPECT_THAT(succeed("-x 4000"), AllOf(HasSubstr("Iteration 4000 / 4441, 0x"), HasSubstr("M( 4423 )P"),
                                        HasSubstr("M( 4441 )C, 0x9f1f41f723bd1d5f")));
  EXPECT_EQ(errors, "warning: worktodo.txt line 3: Factor= is not a primality test; it is passed over\n");
  EXPECT_THAT(folder.lines("results.txt"),
              ElementsAre(StartsWith(R"({"status":"P","exponent":2,)"),
                          AllOf(HasSubstr(R"("res64":"9f1f41f723bd1d5f")"), EndsWith(R"("aid":"ABCDEF"})")),
                          StartsWith(R"({"status":"P","exponent":4423,)")));
  EXPECT_EQ(folder.read("worktodo.txt"), "# mine\r\nFactor=N/A,1277,60,61\r\n");
  EXPECT_THAT(folder.names(),
              ElementsAre("M2.ll-finished", "M4423.ll-finished", "PRIME-2.txt", "PRIME-4423.txt", "c4423",
                          "culehmer.log", "results.txt", "worktodo.txt"));
  EXPECT_THAT(folder.read("culehmer.log"), AllOf(ContainsRegex(":.. warning: worktodo.txt line 3"),
                                                 HasSubstr("Iteration 4000"), HasSubstr("M( 4423 )P")));
}

TEST_F(ProgramTest, TakesInWhatChangesInTheWorkFileDuringATest) {
  folder.write("worktodo.txt", "Test=9973\n");
  Program program(folder, "-x 1");  // it cannot finish until its output is read
  ASSERT_TRUE(program.lineWith("Starting"));
  folder.write("worktodo.txt", "Test=11\nTest=ABCDEF,9973,60,1\n");
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(folder.lines("results.txt"),
              ElementsAre(EndsWith(R"("aid":"ABCDEF"})"), HasSubstr(R"("exponent":11,)")));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
}

TEST_F(ProgramTest, AnExponentLeavesTheWorkFileAlone) {
  folder.write("worktodo.txt", "Test=ABCDEF,11\n");
  folder.write("CUDALucas.ini", "ResultsFile=wrong.txt\n");
  folder.write("culehmer.ini", "ResultsFormat=text\n");
  succeed("11 --shift 6");
  EXPECT_THAT(folder.lines("results.txt"),
              ElementsAre(StartsWith("M( 11 )C, 0x00000000000006c8, offset = 3, n = 0K, cuLehmer v")));
  EXPECT_EQ(folder.read("worktodo.txt"), "Test=ABCDEF,11\n");
}

TEST_F(ProgramTest, FinishesWhatCudaLucasBegan) {
  for (const std::string name : {"c200003", "t200003", "CUDALucas.ini"}) {
    folder.write(name, sourceFile("tests/data/" + name));
  }
  folder.write("worktodo.txt", "Test=0123456789ABCDEF0123456789ABCDEF,200003,60,1\n");
  EXPECT_THAT(succeed(""), HasSubstr("Continuing M200003 @ iteration 200001"));
  EXPECT_THAT(folder.read("results.txt"),
              AllOf(HasSubstr("291c61000b8a46e8"), HasSubstr(R"("shift-count":28175,)")));
  EXPECT_THAT(folder.names(), ElementsAre("CUDALucas.ini", "culehmer.log", "results.txt", "worktodo.txt"));
}

TEST_F(ProgramTest, ATrialEndsInJsonAndTouchesNoFile) {
  folder.write("c22133", "not even looked at");
  EXPECT_THAT(succeed("22133 --iters 10000 -c 100"),
              ContainsRegex(R"(
\{"exponent":22133,"worktype":"LL","iterations":10000,"res64":"b3ed67a5d4be2a9f","engine":"gmp",)"
                            R"("fft-length":0,"max-error":0.0,"us-per-iteration":.+\}
$)"));
  EXPECT_THAT(folder.names(), ElementsAre("c22133"));
}

TEST_F(ProgramTest, HelpVersionAndAnEmptyQueueAreNoFailures) {
  EXPECT_THAT(succeed("-h"), HasSubstr("Examples:"));
  EXPECT_THAT(succeed("-v"), StartsWith("cuLehmer v"));
  folder.write("worktodo.txt", "");
  EXPECT_THAT(succeed(""), HasSubstr("no more work"));
  EXPECT_THAT(folder.names(), ElementsAre("worktodo.txt"));
}

TEST_F(ProgramTest, BadInputGetsOneLineAndChangesNoFile) {
  expectRefusal("86241", "2^3 - 1 divides 2^86241 - 1");
  expectRefusal("4294967311", "from 2 to 4294967291");
  expectRefusal("--bogus", "there is no flag");
  expectRefusal("", "Test=86243");
  folder.write("worktodo.txt", "\nTest=15\n");
  expectRefusal("", "worktodo.txt line 2: the exponent 15 is not prime");
  folder.write("culehmer.ini", "ResultsFile=nowhere/results.txt");
  expectRefusal("11", "there is no folder");
}

TEST_F(ProgramTest, AFileThatIsNoWorkFileIsRefusedUntouched) {
  std::string notes = "Test=11\n";
  for (int line = 0; line < 30; ++line) notes += "That line is an example.\n";
  for (const auto& [bytes, cause] :
       {std::pair<std::string, std::string>(sourceFile("tests/data/1277-3.proof") + "\n7\n", "--verify it"),
        {std::string("\x9C\x01\0\xF3\n7\n\xE0", 8), "it is not a work file"},
        {"The primes so far\n7\n13\n", "line 1 is neither work"},
        {notes, "line 2 is neither work"}}) {
    folder.write("it", bytes);
    folder.write("it.add", "Test=13\n");
    expectRefusal("it", cause);
    expectRefusal("it --wait", cause);
    EXPECT_EQ(folder.read("it"), bytes);
  }
  folder.write("it", "# A list of exponents is one.\n7\n");
  succeed("it");
  EXPECT_EQ(folder.lines("results.txt").size(), 2U);
}

TEST_F(ProgramTest, AWorkFileStaysOneWhateverIsLeftOfIt) {
  std::string remarks = "Test=7\nTest=11\nTest=13\n";
  for (int line = 0; line < 22; ++line) remarks += "for my friend:\n";
  for (const auto& [name, bytes] :
       {std::pair<std::string, std::string>("worktodo.txt", "Test=7\n11\nTset=17\n13\n"),
        {"worktodo.txt", remarks},
        {"mine", "7\n11\n1x7\n13\n"},
        {"mine", "Test=7\nthe next two\n11\n13\n"}}) {
    folder.write("results.txt", "");
    folder.write(name, bytes);
    EXPECT_THAT(runProgram(folder, name).errors, testing::Not(HasSubstr("not a work file")));
    EXPECT_EQ(folder.lines("results.txt").size(), 3U) << bytes;
  }
}

TEST_F(ProgramTest, AddedLinesThatAreNoWorkStayOutOfTheWorkFile) {
  folder.write("worktodo.txt", "");
  folder.write("worktodo.add", sourceFile("tests/data/1277-3.proof"));
  succeed("");
  EXPECT_THAT(errors, HasSubstr("worktodo.add is a proof"));
  EXPECT_EQ(folder.read("worktodo.txt"), "");
  EXPECT_EQ(folder.read("worktodo.add"), sourceFile("tests/data/1277-3.proof"));
}

TEST_F(ProgramTest, EachProofThatIsNamedIsVerified) {
  std::string proof = sourceFile("tests/data/1277-3.proof");
  folder.write("good", proof);
  proof[300] ^= 4;
  folder.write("damaged", proof);
  EXPECT_THAT(succeed("--verify good good"), HasSubstr("2 of the 2 proofs"));
  for (const char* const arguments : {"--verify good damaged", "--verify damaged --verify good"}) {
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 1);
    EXPECT_THAT(ending.errors, HasSubstr("damaged: the proof does not hold"));
    EXPECT_THAT(ending.output, HasSubstr("1 of the 2 proofs"));
  }
  const Ending ending = runProgram(folder, "--verify missing good");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.output, HasSubstr("The proof holds"));
}

TEST_F(ProgramTest, AMistakeIsNamedAtTheStartAndDoesNotHoldUpOtherWork) {
  folder.write("worktodo.txt", "Test=11\nTest=15\nTest=13\n");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, StartsWith("warning: worktodo.txt line 2: the exponent 15"));
  EXPECT_EQ(folder.lines("results.txt").size(), 2U);
  EXPECT_EQ(folder.read("worktodo.txt"), "Test=15\n");
}

}  // namespace
}  // namespace culehmer::test
