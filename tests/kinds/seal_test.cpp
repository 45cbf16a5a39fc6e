// A bit flips in the computer's own memory, where no CRC and no Gerbicz check can see it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "common/hashes.h"
#include "kinds/prp_bench.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kHashAfter100 = "77f505f1ec78398e3316be0caa6879a62db21b5d05cdef4162b1b0d8e3f6d4e4";

class Seal : public ::testing::Test {
 protected:
  // Flips the lowest bit of the byte that lies so far after `mark`, and renews the CRC.
  void flipAfter(const std::string& name, const std::string& mark, std::size_t bytes) const {
    std::string contents = folder.read(name);
    contents.resize(contents.size() - 8);
    contents[contents.find(mark) + mark.size() + bytes] ^= 1;
    folder.write(name, contents + fmt::format("{:08x}", checkpointChecksum(contents)));
  }

  Json certify(std::uint64_t squarings) {
    return test::certify(folder, 3, squarings, bench.engines, bench.user);
  }

  Folder folder;
  PrpBench bench{folder, {.exponent = 1277, .proofPower = 0}};
};

TEST_F(Seal, ACertificationDoesNotGoOnFromAFlippedResidueOrIteration) {
  for (const std::string mark : {"\n", R"("iteration":)"}) {
    remove(folder / "M1277.certifying");
    remove(folder / "M1277.certifying-old");
    certify(60);
    flipAfter("M1277.certifying", mark, 1);
    bench.user.heard.clear();
    EXPECT_EQ(certify(100)["sha3-hash"], kHashAfter100);
    EXPECT_THAT(bench.user.heard, HasSubstr("M1277.certifying does not hold the state that was sealed"));
  }
}

TEST_F(Seal, NorDoesAPrpTestWithNoProof) {
  bench.run();
  flipAfter("M1277.prp", "\n", 50);
  PrpBench restarted(folder, bench.start);
  EXPECT_EQ(restarted.run().residue, trueFermatResidue(1277));
  EXPECT_THAT(restarted.user.starts, ElementsAre(1250));
}

TEST_F(Seal, ATermForTheProofHasOneToo) {
  PrpBench(folder, {.exponent = 1277, .proofPower = 3}).run();
  flipAfter("M1277.residues/799", "\n", 50);
  PrpBench restarted(folder, {.exponent = 1277});
  EXPECT_EQ(restarted.run().proof.power, 2U);
  EXPECT_THAT(restarted.user.heard, HasSubstr("799 does not hold the state that was sealed"));
}

TEST_F(Seal, ACheckedStateThatIsDamagedInMemoryGivesWayToTheFile) {
  bench.engines.faults = {{500, flipsABit}};
  bench.engines.beforeWrite = [&, isDone = false](const mpz_class& residue) mutable {
    if (bench.engines.openedLengths.size() == 2 && !std::exchange(isDone, true))
      residue.get_mpz_t()->_mp_d[0] ^= 32U;
  };
  const PrpResult result = bench.run();
  EXPECT_EQ(result.residue, trueFermatResidue(1277));
  EXPECT_EQ(result.ran.errors, (ErrorCounts{.gerbicz = 1, .checksum = 1}));
  EXPECT_THAT(bench.user.starts, ElementsAre(0, 250));
}

TEST_F(Seal, AProofThatIsDamagedInMemoryWhileItIsVerifiedIsBuiltAgain) {
  const Folder good;
  good.write("proof", sourceFile("tests/data/1277-3.proof"));
  const Proof proof = readProof(good / "proof");
  PrpBench proving(folder, {.exponent = 1277, .proofPower = 3});
  const mpz_class* firstMiddle = nullptr;
  int writes = 0;
  bool isDone = false;
  proving.engines.beforeWrite = [&](const mpz_class& residue) {
    const std::vector<mpz_class>& middles = proof.parts[0].middles;
    if (residue == middles[0] && ++writes == 2) firstMiddle = &residue;  // the first was of its term
    if (residue == middles[2] && !std::exchange(isDone, true)) firstMiddle->get_mpz_t()->_mp_d[0] ^= 32U;
  };
  const PrpResult result = proving.run();
  EXPECT_EQ(result.ran.errors, ErrorCounts{.checksum = 1});
  EXPECT_EQ(folder.read("M1277.residues/verified"), good.read("proof"));
}

TEST_F(Seal, AFlipAfterEachReadInTurnCostsNeitherTheResultNorTheProof) {
  for (std::uint64_t read = 1;; ++read) {
    const Folder own;
    PrpBench damaged(own, {.exponent = 1277, .proofPower = 3});
    damaged.user.wanted.reportIterations = 10'000;
    damaged.engines.damagedRead = read;
    const PrpResult result = damaged.run();
    ASSERT_EQ(result.residue, trueFermatResidue(1277)) << read;
    ASSERT_EQ(result.proof.md5, "f552f388aa55d749a9c91dd0102545f0") << read;
    if (damaged.engines.reads < read) break;
  }
}

}  // namespace
}  // namespace culehmer::test
