// Folders as earlier versions left them in the middle of their work (tests/data/README.md).
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "common/hashes.h"
#include "math/mersenne.h"
#include "support/program.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Matcher;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

// Each line's key is one letter, 32 times.
Matcher<std::string> resultWith(char key, const std::string& finding) {
  return AllOf(HasSubstr(finding), HasSubstr(R"("error-code":"00000000")"), HasSubstr(std::string(32, key)));
}

std::string llFinding(std::uint64_t exponent) {
  return fmt::format(R"("exponent":{},"worktype":"LL","res64":"{:016x}")", exponent,
                     trueFinalRes64(exponent));
}

std::string prpFinding(std::uint64_t exponent) {
  return fmt::format(R"("exponent":{},"worktype":"PRP-3","res64":"{:016x}")", exponent,
                     low64(trueFermatResidue(exponent)));
}

// The start value is 7^(2^5000), so this is the hash of 7^(2^9000), by Python's pow and hashlib.
constexpr const char* kCertHash = "9afe8eb0d6dd01c873164b9a423f14d685ac8a7bb000f214a57e0aeb915ef29d";

TEST(ReleasedFolder, IsFinishedFromWhereItStoodWithTheRightResults) {
  const Folder folder;
  folder.copyFromSource("tests/data/released-0.1.0");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 0);
  EXPECT_EQ(ending.errors, "");
  EXPECT_THAT(
      ending.output,
      AllOf(HasSubstr("Continuing M4441 @ iteration 2303 "), HasSubstr("Continuing M4447 @ iteration 2325 "),
            HasSubstr("Continuing M4451 @ iteration 2325 "), Not(HasSubstr("Starting"))));
  EXPECT_THAT(folder.lines("results.txt"),
              UnorderedElementsAre(resultWith('A', llFinding(1277)), resultWith('B', prpFinding(1063)),
                                   resultWith('C', llFinding(4441)), resultWith('D', prpFinding(4447)),
                                   resultWith('E', kCertHash)));
  for (const std::string proof : {"proof/1063-2.proof", "proof/4447-3.proof"}) {
    EXPECT_EQ(runProgram(folder, "--verify " + proof).status, 0);
    EXPECT_THAT(folder.read("results.txt"), HasSubstr(inHex(md5(folder.read(proof)))));
  }
  EXPECT_EQ(folder.read("worktodo.txt"), "");
  EXPECT_THAT(folder.names(), ElementsAre("culehmer.log", "proof", "results.txt", "worktodo.txt"));
}

TEST(ReleasedFolder, OfTheLastVersionBeforeSealedSavesIsFinishedToo) {
  const Folder folder;
  folder.copyFromSource("tests/data/released-884c018");
  for (const char* const list : {"M1063.residues-elsewhere", "M4447.residues-elsewhere"}) {
    folder.write(list, (std::ostringstream() << folder / "terms" << '\n').str());  // it holds a full path
  }
  const std::string primesSave = folder.read("c4423");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 0);
  EXPECT_EQ(ending.errors,
            "warning: the key " + std::string(32, 'A') +
                " already has its result for M4423 here, so it is not run again, and its line is removed\n");
  EXPECT_THAT(
      ending.output,
      AllOf(HasSubstr("Continuing M4441 @ iteration 2016 "), HasSubstr("Continuing M4447 @ iteration 2054 "),
            HasSubstr("Continuing M4451 @ iteration 2139 "), HasSubstr("Continuing M4457 @ iteration 2016 "),
            HasSubstr("Starting M4423"), Not(HasSubstr("Starting M1"))));
  const std::string prime = R"("status":"P","exponent":4423,)";
  EXPECT_THAT(folder.lines("results.txt"),
              UnorderedElementsAre(resultWith('A', prime), resultWith('B', prpFinding(1277)),
                                   resultWith('C', llFinding(4441)), resultWith('D', prpFinding(4447)),
                                   resultWith('E', kCertHash), resultWith('F', llFinding(4457)),
                                   resultWith('1', prpFinding(1063)), resultWith('2', prime)));
  for (const std::string proof : {"proof/1063-3.proof", "proof/1277-3.proof", "proof/4447-3.proof"}) {
    EXPECT_EQ(runProgram(folder, "--verify " + proof).status, 0);
    EXPECT_THAT(folder.read("results.txt"), HasSubstr(inHex(md5(folder.read(proof)))));
  }
  EXPECT_EQ(folder.read("c4423.test1"), primesSave);
  EXPECT_EQ(folder.read("worktodo.txt"), "");
  EXPECT_TRUE(is_empty(folder / "terms"));
  EXPECT_THAT(folder.names(),
              ElementsAre("M4423.ll-finished", "M4423.ll-finished.test1", "M4457.ll-taken-over",
                          "PRIME-4423.txt", "c4423", "c4423.test1", "culehmer.ini", "culehmer.log", "ll-4457",
                          "proof", "results.txt", "terms", "worktodo.txt"));
}

}  // namespace
}  // namespace culehmer::test
