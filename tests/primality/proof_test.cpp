#include <gmock/gmock.h>

#include <random>

#include "common/hashes.h"
#include "primality/prp_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

class ProofTest : public ::testing::Test {
 protected:
  static bool holds(const Proof& proof) {
    NoteTaker user;
    FaultyEngines engines;
    return verifyProof(proof, engines, user).value_or(Verification()).holds;
  }

  [[nodiscard]] Proof sample(const std::string& name) const {
    folder.write(name, sourceFile("tests/data/" + name));
    return readProof(folder / name);
  }

  // Whatever has become of the proof, the test must be right, and any proof that it names must hold.
  ProofReceipt prove(unsigned power = 3) {
    PrpBench bench(folder, {.exponent = 1277, .proofPower = power});
    const PrpResult result = bench.run();
    heard = bench.user.heard;
    EXPECT_EQ(result.residue, trueFermatResidue(1277));
    if (result.proof.power != 0) {
      EXPECT_TRUE(holds(readProof(folder / "M1277.residues/verified")));
      EXPECT_EQ(result.proof.md5, inHex(md5(folder.read("M1277.residues/verified"))));
    }
    return result.proof;
  }

  Folder folder;
  std::string heard;
};

TEST_F(ProofTest, IsTheOneThatTheFormatDefines) {
  EXPECT_EQ(prove().md5, "f552f388aa55d749a9c91dd0102545f0");
}

TEST_F(ProofTest, HoldsUntilABitChanges) {
  std::mt19937 random(10);
  for (const char* name : {"1277-3.proof", "1277-2x2.proof"}) {
    const Proof good = sample(name);
    EXPECT_TRUE(holds(good));
    EXPECT_EQ(encodeProof(good), folder.read(name));
    for (int trial = 0; trial < 100; ++trial) {
      Proof bad = good;
      ProofPart& part = bad.parts[random() % bad.parts.size()];
      (trial % 4 == 0 ? part.last : part.middles[random() % bad.power()]) ^=
          mersenneNumber(random() % 1277) + 1;
      EXPECT_FALSE(holds(bad));
    }
  }
}

TEST_F(ProofTest, AZeroCannotMakeACompositePrime) {
  EXPECT_FALSE(holds({.exponent = 1277, .parts = {{.last = 9, .middles = {0}}}}));
}

TEST_F(ProofTest, EachLostTermLowersThePowerToItsLevel) {
  prove();
  folder.write("M1277.residues/799", "damaged");
  EXPECT_EQ(prove().power, 2U);
  EXPECT_THAT(heard, HasSubstr("lowered to 2"));
  folder.write("M1277.residues/959", folder.read("M1277.residues/320"));
  EXPECT_EQ(prove().power, 1U);
  remove(folder / "M1277.residues/639");
  EXPECT_EQ(prove().power, 0U);
  EXPECT_THAT(heard, HasSubstr("639 is missing"));
}

TEST_F(ProofTest, ATermThatWasWrongWhenSavedIsFoundOutByVerifying) {
  prove();
  folder.write("M1277.residues/959", encodeProofResidue({1277, 959, 12345}));
  EXPECT_EQ(prove().power, 1U);
  EXPECT_THAT(heard, HasSubstr("the proof of power 3 does not hold"));
}

TEST_F(ProofTest, ATermThatCannotBeWrittenFreesItsLevel) {
  create_directories(folder / "M1277.residues/799.draft");  // in the way of any write, even by root
  EXPECT_EQ(prove().power, 2U);
  EXPECT_FALSE(exists(folder / "M1277.residues/160"));
  EXPECT_EQ(prove().power, 2U);
  EXPECT_THAT(heard, HasSubstr("at most 2, since the test is under way"));
}

TEST_F(ProofTest, AProofThatCannotBeWrittenIsNotClaimed) {
  create_directories(folder / "M1277.residues/verified.draft");
  EXPECT_EQ(prove().power, 0U);
  EXPECT_THAT(heard, HasSubstr("without a proof"));
}

TEST_F(ProofTest, PowerZeroKeepsNothing) {
  EXPECT_EQ(prove(0).power, 0U);
  EXPECT_FALSE(exists(folder / "M1277.residues"));
}

}  // namespace
}  // namespace culehmer::test
