// What becomes of the saves and the proof of a test that is over.
#include "saves/finished_saves.h"

#include <gmock/gmock.h>

#include "common/hashes.h"
#include "kinds/ll/ll_checkpoint.h"
#include "kinds/prp/proof_store.h"
#include "kinds/prp/prp_checkpoint.h"
#include "run/outbox/proofs.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;

class FinishedSaves : public ::testing::Test {
 protected:
  void saveATermOnTheOtherDisk() const {
    ProofStore store(files, nullptr, otherDisk.path());
    store.keepFor(1);
    store.save({1277, 639, 5});
  }

  void leaveProof(std::string_view bytes) const {
    create_directories(files.proofTerms());
    folder.write("M1277.residues/verified", bytes);
  }

  [[nodiscard]] std::filesystem::path publish() const {
    return publishOrHold(files, 3, inHex(md5(readFile(files.verifiedProof(), 100).value_or(""))), nullptr);
  }

  static void startAnotherTest(const TestSaves& saves) {
    setAsideFinishedTest(saves, false, [](const std::string& /*notice*/) {});
  }

  Folder folder;
  Folder otherDisk;
  TestFiles files{folder.path(), 1277};
};

TEST_F(FinishedSaves, GoFromEveryDiskButOnlyForTheirOwnKindOfTest) {
  for (const char* name : {"M1277.prp", "M1277.prp-old.draft", "M1277.prp-lengths", "c1277", "M1277.cert"}) {
    folder.write(name, "");
  }
  otherDisk.write("photos", "");
  saveATermOnTheOtherDisk();
  removeSaves(prpSaves(files));
  EXPECT_THAT(folder.names(), ElementsAre("M1277.cert", "c1277"));
  EXPECT_THAT(otherDisk.names(), ElementsAre("photos"));
}

TEST_F(FinishedSaves, OfAPrimeStayAndAreNeverResumed) {
  for (const char* test : {"first", "second"}) {
    folder.write("c1277", test);
    startAnotherTest(llSaves(files));
    EXPECT_EQ(folder.read("c1277"), test);  // it is still under way
    markFinished(llSaves(files));
    startAnotherTest(llSaves(files));
    EXPECT_FALSE(exists(folder / "c1277"));
  }
  EXPECT_EQ(folder.read("c1277.test1"), "first");
  EXPECT_EQ(folder.read("c1277.test2"), "second");
}

TEST_F(FinishedSaves, AreNotThoseOfACheckOfSomeoneElsesPrimeThatIsStoppedNearItsEnd) {
  const std::string nearTheEnd = encodeCheckpoint(LlCheckpoint{.term = {1277, 275, 0, 5}});
  folder.write("c1277", nearTheEnd);
  EXPECT_TRUE(isFinished(llSaves(files), true));  // it was here before any test of ours
  remove(folder / "c1277");

  setAsideFinishedTest(llSaves(files), true, nullptr);
  folder.write("c1277", nearTheEnd);
  EXPECT_FALSE(isFinished(llSaves(files), true));
  setAsideFinishedTest(llSaves(files), true, nullptr);
  EXPECT_EQ(folder.read("c1277"), nearTheEnd);
}

TEST_F(FinishedSaves, OfAProbablePrimeTakeTheirTermsAlongEvenIfCutOff) {
  saveATermOnTheOtherDisk();
  folder.write("M1277.prp.test1", "renamed before the kill");
  folder.write("M1277.prp-old", "");
  markFinished(prpSaves(files));
  startAnotherTest(prpSaves(files));
  EXPECT_THAT(folder.names(), ElementsAre("M1277.prp-finished.test1", "M1277.prp-old.test1",
                                          "M1277.prp.test1", "M1277.residues-elsewhere.test1"));
  EXPECT_TRUE(exists(otherDisk / "M1277.residues.test1/639"));
  EXPECT_EQ(ProofStore(files, nullptr, otherDisk.path()).powerOnDisk(), 0U);
}

TEST_F(FinishedSaves, AProofNeverReplacesADifferentOne) {
  for (const char* proof : {"whole", "cofactor", "whole"}) {
    leaveProof(proof);
    EXPECT_TRUE(exists(publish()));
  }
  EXPECT_EQ(folder.read("proof/1277-3.proof"), "whole");
  EXPECT_EQ(folder.read("proof/1277-3-2.proof"), "cofactor");
  EXPECT_FALSE(exists(folder / "proof/1277-3-3.proof"));
  EXPECT_EQ(publish(), "");
}

TEST_F(FinishedSaves, AProofIsIntactOnlyWithTheBytesThatItsResultNames) {
  const std::string named = inHex(md5("proof"));
  EXPECT_FALSE(isProofIntact(files, 3, named));
  leaveProof("proog");
  EXPECT_FALSE(isProofIntact(files, 3, named));
  EXPECT_TRUE(exists(publish()));
  EXPECT_FALSE(isProofIntact(files, 3, named));
  leaveProof("proof");
  EXPECT_TRUE(isProofIntact(files, 3, named));
  EXPECT_TRUE(exists(publish()));
  EXPECT_TRUE(isProofIntact(files, 3, named));
}

}  // namespace
}  // namespace culehmer::test
