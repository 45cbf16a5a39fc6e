#include <gmock/gmock.h>

#include <random>

#include "common/hashes.h"
#include "kinds/prp_bench.h"
#include "math/mersenne.h"
#include "math/proof_layout.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

class ProofTest : public ::testing::Test {
 protected:
  static bool holds(const Proof& proof) {
    NoteTaker user;
    FaultyEngines engines;
    return verifyProof(proof, engines, user).has_value();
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
  folder.write("M1277.residues/959", encodeProofTerm({1277, 959, 12345}));
  EXPECT_EQ(prove().power, 1U);
  EXPECT_THAT(heard, HasSubstr("the proof of power 3 does not hold"));
}

// As in a checkpoint from before seals, which a fault of the host's memory has struck.
TEST_F(ProofTest, ATestThatWentWrongBetweenTwoChecksGoesBackToItsLastSoundTerm) {
  for (const std::uint64_t stop : {1000, 4000, 12000, 19990}) {
    const Folder own;
    PrpBench first(own, {.exponent = 20011});
    first.user.wanted = {};
    first.stopAt(stop);
    first.run();
    PrpCheckpoint saved = decodePrpCheckpoint(own.read("M20011.prp"), 20011);
    saved.term.value ^= 1024;
    saved.term.seal.reset();
    own.write("M20011.prp", encodeCheckpoint(saved));

    PrpBench second(own, {.exponent = 20011});
    second.user.wanted = {};
    const PrpResult result = second.run();
    EXPECT_EQ(low64(result.residue), 0x38b5b2b1245ea572U) << stop;
    EXPECT_EQ(result.ran.errors, ErrorCounts{.gerbicz = 1});
    EXPECT_EQ(result.proof.power, saved.proofPower);
    ASSERT_EQ(second.user.starts.size(), 2U);
    EXPECT_LE(saved.term.iteration - second.user.starts[1], spanAfter(20011, saved.proofPower));
  }
}

TEST_F(ProofTest, AWrongLastTermOrMiddleTermIsWorkedOutAgain) {
  const std::string md5 = prove().md5;
  folder.write("M1277.prp", encodeCheckpoint({.term = {1277, 1277, 9}, .proofPower = 3}));
  EXPECT_EQ(prove().md5, md5);
  EXPECT_THAT(heard, HasSubstr("going back to iteration 1119"));
  folder.write("M1277.residues/639", encodeProofTerm({1277, 639, 12345}));
  EXPECT_EQ(prove().md5, md5);
  EXPECT_THAT(heard, HasSubstr("going back to iteration 480"));
}

TEST_F(ProofTest, TheOtherTermsStillVouchForATestThatHasLostItsProof) {
  prove();
  for (const bool isDamaged : {false, true}) {
    remove(folder / "M1277.residues/639");
    if (isDamaged) folder.write("M1277.residues/639", "damaged");
    folder.write("M1277.prp", encodeCheckpoint({.term = {1277, 1277, 9}, .proofPower = 3}));
    EXPECT_EQ(prove().power, 0U);
    EXPECT_THAT(heard, HasSubstr("going back to iteration 1119"));
  }
}

TEST_F(ProofTest, ASlipOfTheCardDoesNotCondemnAGoodOne) {
  NoteTaker user;
  FaultyEngines engines;
  engines.faults = {{100, flipsABit}};
  EXPECT_TRUE(verifyProof(sample("1277-3.proof"), engines, user).has_value());
  EXPECT_EQ(engines.openedLengths.size(), 2U);
}

TEST_F(ProofTest, ATestWithNoCheckpointGoesOnFromItsLastSoundTerm) {
  const std::string md5 = prove().md5;
  remove(folder / "M1277.prp");
  remove(folder / "M1277.prp-old");
  folder.write("M1277.residues/959", encodeProofTerm({1277, 959, 12345}));
  PrpBench bench(folder, {.exponent = 1277});
  const PrpResult result = bench.run();
  EXPECT_THAT(bench.user.starts, testing::ElementsAre(799));
  EXPECT_EQ(result.residue, trueFermatResidue(1277));
  EXPECT_EQ(result.proof.md5, md5);
}

TEST_F(ProofTest, BuildingAndVerifyingShowTheirProgress) {
  prove(5);
  EXPECT_THAT(heard, AllOf(HasSubstr("Building the proof: 5"), HasSubstr("Verifying the proof: 5")));
  EXPECT_LT(std::ranges::count(heard, '%'), 40);
}

TEST_F(ProofTest, PowerZeroKeepsNothing) {
  EXPECT_EQ(prove(0).power, 0U);
  EXPECT_FALSE(exists(folder / "M1277.residues"));
}

}  // namespace
}  // namespace culehmer::test
