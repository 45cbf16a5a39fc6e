// The real program on PRP work.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "math/mersenne.h"
#include "support/program.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(PrpProgram, TestsProvesAndTidiesUp) {
  const Folder folder;
  folder.write("c1277", "a Lucas-Lehmer test of the same exponent");
  const Ending ending = runProgram(folder, "1277 --prp --proof-power 3");
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.output, HasSubstr("M1277 is composite, 0x076d5c08e15214ed"));
  EXPECT_THAT(
      folder.lines("results.txt"),
      ElementsAre(StartsWith(
          R"({"status":"C","exponent":1277,"worktype":"PRP-3","res64":"076d5c08e15214ed","res2048":")" +
          fmt::format("{:0>512}", trueFermatResidue(1277).get_str(16)) +
          R"(","residue-type":1,"fft-length":0,"shift-count":0,"error-code":"00000000",)"
          R"("errors":{"Roundoff":0,"gerbicz":0},"proof":{"version":2,"power":3,"hashsize":64,)"
          R"("md5":"f552f388aa55d749a9c91dd0102545f0"},"program":{"name":"cuLehmer",)")));
  EXPECT_EQ(folder.read("proof/1277-3.proof"), sourceFile("tests/data/1277-3.proof"));
  EXPECT_THAT(folder.names(), ElementsAre("c1277", "culehmer.log", "proof", "results.txt"));
}

// A prime's terms stay, so they show where they went.
TEST(PrpProgram, KeepsTheTermsWhereAFlagOrASettingSays) {
  const Folder folder;
  folder.write("culehmer.ini", "TermsFolder=big");
  EXPECT_EQ(runProgram(folder, "1279 --prp --proof-power 1").status, 0);
  EXPECT_TRUE(exists(folder / "big/M1279.residues/640"));
  EXPECT_EQ(runProgram(folder, "2203 --prp --proof-power 1 --terms-folder bigger").status, 0);
  EXPECT_TRUE(exists(folder / "bigger/M2203.residues/1102"));

  EXPECT_EQ(runProgram(folder, "1277 --prp --proof-power 3").status, 0);
  EXPECT_EQ(folder.read("proof/1277-3.proof"), sourceFile("tests/data/1277-3.proof"));
  EXPECT_FALSE(exists(folder / "big/M1277.residues"));
}

TEST(PrpProgram, AFileInPlaceOfTheTermsFolderCostsNeitherATermNorTheProof) {
  const Folder folder;
  folder.write("M1277.residues", "the user's own");
  const Ending ending = runProgram(folder, "1277 --prp --proof-power 3");
  EXPECT_EQ(ending.status, 0);
  EXPECT_EQ(std::ranges::count(ending.errors, '\n'), 2) << ending.errors;  // not one for each term
  EXPECT_EQ(folder.read("proof/1277-3.proof"), sourceFile("tests/data/1277-3.proof"));
  EXPECT_THAT(folder.names(), ElementsAre("M1277.residues", "culehmer.log", "proof", "results.txt"));
}

TEST(PrpProgram, WorksThroughAMixedQueue) {
  const Folder folder;
  const std::string left = "Cert=1,2,521,-1,9\nPRP=1,2,1277,-1,70,0,5,1\n";
  folder.write("worktodo.txt", left + "PRPDC=AB,1,2,4441,-1,70,0,3,1\nTest=11\nPRP=N/A,1,2,11,-1,\"23\"\n" +
                                   "Cert=CD,1,2,1277,-1,100\n");
  folder.write("M1277.cert", Mersenne(1277).toBytes(3));
  folder.write("culehmer.ini", "ProofPower=0\nResultsFormat=text\n");
  const Ending ending = runProgram(folder, "");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, AllOf(HasSubstr("M521.cert is missing"), HasSubstr("only 3 is supported")));
  EXPECT_THAT(
      folder.lines("results.txt"),
      ElementsAre(AllOf(StartsWith(R"({"worktype":"Cert","exponent":1277,"sha3-hash":"77f505f1ec78398e)"),
                        HasSubstr(R"("squarings":100,)"), EndsWith(R"("aid":"CD"})")),
                  AllOf(HasSubstr(R"(e276c52c93309180","residue-type":1)"), Not(HasSubstr("proof")),
                        EndsWith(R"("aid":"AB"})")),
                  StartsWith("M( 11 )C"),
                  AllOf(StartsWith(R"({"status":"P","exponent":11,"known-factors":["23"],)"),
                        HasSubstr(R"("residue-type":5)"))));
  EXPECT_EQ(folder.read("worktodo.txt"), left);
  EXPECT_THAT(folder.names(), ElementsAre("M11.prp", "M11.prp-finished", "PRIME-11.txt", "culehmer.ini",
                                          "culehmer.log", "results.txt", "worktodo.txt"));
}

TEST(PrpProgram, VerifiesAndSaysSoByItsStatus) {
  const Folder folder;
  std::string proof = sourceFile("tests/data/1277-3.proof");
  folder.write("good", proof);
  proof[300] ^= 4;
  folder.write("wrong", proof);
  folder.write("short", proof.substr(0, 300));
  const Ending good = runProgram(folder, "--verify good");
  EXPECT_EQ(good.status, 0);
  EXPECT_THAT(good.output,
              HasSubstr("The proof holds: M1277 is composite, with the residue 0x076d5c08e15214ed"));
  EXPECT_EQ(runProgram(folder, "--verify wrong").status, 1);
  for (const std::string name : {"short", "missing", "."})
    EXPECT_EQ(runProgram(folder, "--verify " + name).status, 2);
  EXPECT_THAT(folder.names(), ElementsAre("good", "short", "wrong"));
}

// The residue is one of Mlucas's self-test.
TEST(PrpProgram, ATrialEndsInJsonAndTouchesNoFile) {
  const Folder folder;
  EXPECT_THAT(
      runProgram(folder, "22679 --prp --iters 1000 -c 300").output,
      HasSubstr(R"({"exponent":22679,"worktype":"PRP-3","iterations":1000,"res64":"9434bf04e9dd6590",)"));
  EXPECT_THAT(folder.names(), ElementsAre());
}

TEST(PrpProgram, RefusesBadFlags) {
  const Folder folder;
  for (const auto& [flags, cause] : {std::pair("--prp", "needs an exponent"), std::pair("2 --prp", "M2 is 3"),
                                     std::pair("11 --prp --iters 12", "only 11 iterations"),
                                     std::pair("11 --proof-power 14", "from 0 to 13")}) {
    const Ending ending = runProgram(folder, flags);
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.errors, HasSubstr(cause));
  }
  EXPECT_THAT(folder.names(), ElementsAre());
}

}  // namespace
}  // namespace culehmer::test
