// /dev/full answers every write as a full disk does.
#include <gmock/gmock.h>

#include "kinds/prp/proof_power.h"
#include "kinds/prp/term_folders.h"
#include "kinds/prp_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

void fillFolderFor(const std::filesystem::path& terms, const std::string& name) {
  create_directories(terms);
  std::filesystem::create_symlink("/dev/full", terms / (name + ".draft"));
}

void fillTheDiskFor(const Folder& folder, const std::string& name) {
  for (const char* terms : {"M1277.residues", "M1277.residues-spare"}) fillFolderFor(folder / terms, name);
}

TEST(FullDisk, AFullDiskForTermsCostsNothingWhileTheWorkFolderHasRoom) {
  const Folder folder;
  const Folder otherDisk;
  fillFolderFor(claimTermFolderIn(otherDisk.path(), {folder.path(), 1277}), "639");
  EXPECT_EQ(PrpBench(folder, {.exponent = 1277, .proofPower = 3}, otherDisk.path()).run().proof.power, 3U);
  EXPECT_TRUE(exists(folder / "M1277.residues/639"));
  EXPECT_TRUE(exists(otherDisk / "M1277.residues/799"));
}

// The margins are wide, since other programs use the disk too.
TEST(FullDisk, ATestDoesNotCountOnTheRoomThatAnotherIsGoingToFill) {
  constexpr std::uint64_t kExponent = 2'147'483'647;
  const std::uint64_t term = proofTermBytes(kExponent, 0);
  const Folder folder;
  const Folder nextDoor;
  const ProofStore second({nextDoor.path(), kExponent}, nullptr);
  const std::uint64_t before = second.freeBytes();
  ASSERT_GT(before, 4 * term) << "this test needs a gigabyte of free disk";
  {
    ProofStore first({folder.path(), kExponent}, nullptr);
    NoteTaker user;
    ASSERT_EQ(chooseProofPower({.term = {kExponent, 0, 3}}, 2, first, user), 2U);
    EXPECT_LT(second.freeBytes(), before - 2 * term);  // it keeps three
    EXPECT_GT(first.freeBytes(), before - term);
  }
  EXPECT_GT(second.freeBytes(), before - term);
  EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(FullDisk, ATermThatFindsNoRoomFreesItsLevel) {
  const Folder folder;
  fillTheDiskFor(folder, "799");
  PrpBench first(folder, {.exponent = 1277, .proofPower = 3});
  const PrpResult result = first.run();
  EXPECT_EQ(result.residue, trueFermatResidue(1277));
  EXPECT_EQ(result.proof.power, 2U);
  EXPECT_FALSE(exists(folder / "M1277.residues/160"));

  PrpBench second(folder, {.exponent = 1277, .proofPower = 3});
  EXPECT_EQ(second.run().proof.power, 2U);
  EXPECT_THAT(second.user.heard, HasSubstr("at most 2, since the test is under way"));
}

TEST(FullDisk, TermsMakeRoomForTheProof) {
  const Folder folder;
  fillTheDiskFor(folder, "verified");
  PrpBench bench(folder, {.exponent = 1277, .proofPower = 3});
  bench.user.onLine = [&](const std::string& line) {
    if (line.starts_with("cannot write")) remove(folder / "M1277.residues/verified.draft");
  };
  EXPECT_EQ(bench.run().proof.power, 3U);
  EXPECT_FALSE(exists(folder / "M1277.residues/160"));
  EXPECT_TRUE(exists(folder / "M1277.residues/320"));
}

}  // namespace
}  // namespace culehmer::test
