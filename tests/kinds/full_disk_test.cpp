// /dev/full answers every write as a full disk does.
#include <gmock/gmock.h>

#include "kinds/prp_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

void fillTheDiskFor(const Folder& folder, const std::string& name) {
  create_directories(folder / "M1277.residues");
  std::filesystem::create_symlink("/dev/full", folder / ("M1277.residues/" + name + ".draft"));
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
