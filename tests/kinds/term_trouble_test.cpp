// A disk that refuses for any reason but want of space costs no term of the proof.
#include <gmock/gmock.h>

#include "kinds/prp_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

class TermTrouble : public ::testing::Test {
 protected:
  // A folder is in the way of any read or write, even by root.
  void block(const std::string& name) const { create_directories(folder / name); }

  void unblockOnHearing(const std::string& text, const std::string& name) {
    bench.user.onLine = [this, text, name](const std::string& line) {
      if (line.find(text) != std::string::npos) remove(folder / name);
    };
  }

  void expectTheWholeProofFrom(PrpBench& run) const {
    EXPECT_EQ(run.run().proof.power, 3U);
    EXPECT_EQ(folder.read("M1277.residues/verified"), sourceFile("tests/data/1277-3.proof"));
  }

  Folder folder;
  PrpBench bench{folder, {.exponent = 1277, .proofPower = 3}};
};

TEST_F(TermTrouble, ATermIsHeldUntilItCanBeWritten) {
  block("M1277.residues/639.draft");
  block("M1277.residues-spare/639.draft");
  unblockOnHearing("held in memory", "M1277.residues/639.draft");
  expectTheWholeProofFrom(bench);
  EXPECT_EQ(folder.read("M1277.residues/639"), sourceFile("tests/data/M1277-2.residue"));
  EXPECT_FALSE(exists(folder / "M1277.residues-spare/639"));
}

TEST_F(TermTrouble, ATermThatIsStillRefusedOutlastsARestart) {
  block("M1277.residues/639.draft");
  bench.endAtCheckpoint(700);
  EXPECT_THROW(bench.run(), CardLost);
  PrpBench restarted(folder, {.exponent = 1277});
  expectTheWholeProofFrom(restarted);
}

TEST_F(TermTrouble, ATermThatNoFolderTakesStillServesTheSameRun) {
  block("M1277.residues/639.draft");
  folder.write("M1277.residues-spare", "a file, where the folder should be");
  expectTheWholeProofFrom(bench);
}

TEST_F(TermTrouble, ATermThatIsUnreadableForAMomentIsWaitedFor) {
  bench.user.onLine = [this](const std::string& line) {
    if (line.starts_with("Building and verifying")) {
      remove(folder / "M1277.residues/639");
      block("M1277.residues/639");
    } else if (line.starts_with("cannot read")) {
      remove(folder / "M1277.residues/639");
      folder.write("M1277.residues/639", sourceFile("tests/data/M1277.residue"));
    }
  };
  expectTheWholeProofFrom(bench);
}

TEST_F(TermTrouble, SoIsOneFromWhichATestWithNoCheckpointIsToGoOn) {
  bench.run();
  for (const char* name : {"M1277.prp", "M1277.prp-old", "M1277.residues/639"}) remove(folder / name);
  block("M1277.residues/639");
  PrpBench restarted(folder, {.exponent = 1277});
  restarted.user.onLine = [this](const std::string& line) {
    if (!line.starts_with("cannot read")) return;
    remove(folder / "M1277.residues/639");
    folder.write("M1277.residues/639", sourceFile("tests/data/M1277.residue"));
  };
  expectTheWholeProofFrom(restarted);
  EXPECT_THAT(restarted.user.starts, testing::ElementsAre(1119));
}

TEST_F(TermTrouble, AProofThatIsRefusedForAMomentIsWaitedFor) {
  block("M1277.residues/verified.draft");
  block("M1277.residues-spare/verified.draft");
  unblockOnHearing("cannot write", "M1277.residues/verified.draft");
  expectTheWholeProofFrom(bench);
}

TEST_F(TermTrouble, AProofThatCannotBeWrittenIsNotClaimedAndCostsNoTerm) {
  block("M1277.residues/verified.draft");
  block("M1277.residues-spare/verified.draft");
  const PrpResult result = bench.run();
  EXPECT_EQ(result.residue, trueFermatResidue(1277));
  EXPECT_EQ(result.proof.power, 0U);
  EXPECT_THAT(bench.user.heard, HasSubstr("without a proof"));
  EXPECT_EQ(bench.proofStore.power(), 3U);
  EXPECT_THAT(bench.proofStore.missingTerms(3, 1277), ::testing::IsEmpty());
}

}  // namespace
}  // namespace culehmer::test
