// The proof's power across restarts, and the terms on another disk.
#include "kinds/prp/proof_power.h"

#include <gmock/gmock.h>

#include "kinds/prp/term_folders.h"
#include "kinds/prp_bench.h"
#include "saves/finished_saves.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// For M1277, power 1 takes the term 639, power 2 also 320 and 959, and power 3 also 160, 480, 799 and 1119.
class ProofPower : public ::testing::Test {
 protected:
  void SetUp() override { runTo(500, 3); }

  void runTo(std::uint64_t iteration, std::optional<unsigned> power, const std::filesystem::path& disk = {}) {
    PrpBench bench(folder, {.exponent = 1277, .proofPower = power}, disk);
    bench.endAtCheckpoint(iteration);
    EXPECT_THROW(bench.run(), CardLost);
    heard = bench.user.heard;
  }

  unsigned finish(std::optional<unsigned> power = {}) {
    PrpBench bench(folder, {.exponent = 1277, .proofPower = power});
    const PrpResult result = bench.run();
    heard = bench.user.heard;
    EXPECT_EQ(result.residue, trueFermatResidue(1277));
    return result.proof.power;
  }

  Folder folder;
  std::string heard;
};

TEST_F(ProofPower, MissingTermsAreReportedBeforeTheFirstSquaringAndMayComeBack) {
  const std::string term = folder.read("M1277.residues/480");
  remove(folder / "M1277.residues/480");
  runTo(900, {});
  EXPECT_THAT(heard.substr(0, heard.find('\n')), AllOf(HasSubstr("480 is missing"), HasSubstr("left is 2")));
  folder.write("M1277.residues/480", term);
  EXPECT_EQ(finish(), 3U);
  EXPECT_THAT(heard, Not(HasSubstr("missing")));
}

TEST_F(ProofPower, TheOneThatIsSaidToBeLeftIsTheOneThatComes) {
  remove_all(folder / "M1277.residues");
  EXPECT_EQ(finish(), 1U);
  EXPECT_THAT(heard, AllOf(HasSubstr("3 of the proof's terms are missing"), HasSubstr("left is 1")));
}

TEST_F(ProofPower, ALowerOneWarnsAndComesBackWhileNoTermHasBeenPassed) {
  runTo(600, 0);
  EXPECT_THAT(heard, AllOf(HasSubstr("lowered from 3 to 0"), HasSubstr("the whole test again")));
  EXPECT_EQ(finish(), 3U);
  EXPECT_THAT(heard, HasSubstr("rises from 0 to 3"));
}

TEST_F(ProofPower, ALowerOneComesBackOnlyAsFarAsItsTermsAreThere) {
  runTo(900, 1);
  EXPECT_THAT(heard, HasSubstr("639 squarings instead of 160"));
  EXPECT_EQ(finish(3), 2U);
  EXPECT_THAT(heard, HasSubstr("at most 2, since the test is under way"));
}

TEST_F(ProofPower, TermsOnAnotherDiskAreFoundWhateverTheSettingSaysLater) {
  const Folder otherDisk;
  runTo(900, {}, otherDisk / "made on demand");
  EXPECT_TRUE(exists(otherDisk / "made on demand/M1277.residues/639"));
  EXPECT_FALSE(exists(folder / "M1277.residues/639"));
  EXPECT_EQ(finish(), 3U);
  EXPECT_EQ(folder.read("M1277.residues/verified"), sourceFile("tests/data/1277-3.proof"));
}

TEST(ProofDisk, TwoTestsOfOneExponentShareAFolderForTermsButNoTerm) {
  const Folder shared;
  const Folder first;
  const Folder second;
  const PrpStart start{.exponent = 1277, .proofPower = 3};
  {
    PrpBench begun(first, start, shared.path());
    begun.endAtCheckpoint(900);
    EXPECT_THROW(begun.run(), CardLost);
  }
  PrpBench other(second, start, shared.path());
  EXPECT_EQ(other.run().proof.power, 3U);
  EXPECT_THAT(other.user.starts, testing::ElementsAre(0));
  EXPECT_EQ(shared.names().size(), 2U);
  removeSaves(other.store.saves());
  EXPECT_THAT(shared.names(), testing::ElementsAre("M1277.residues"));

  PrpBench resumed(first, start, shared.path());
  EXPECT_EQ(resumed.run().proof.power, 3U);
  EXPECT_THAT(resumed.user.heard, Not(HasSubstr("missing")));
}

TEST(ProofDisk, ATestKeepsOutOfItsUsualFolderIfAnotherHasItsTermsThere) {
  const Folder host;
  const Folder guest;
  const PrpStart start{.exponent = 1277, .proofPower = 3};
  PrpBench(guest, start, host.path()).run();
  PrpBench own(host, start);
  EXPECT_EQ(own.run().proof.power, 3U);
  EXPECT_THAT(own.user.starts, testing::ElementsAre(0));
  removeSaves(own.store.saves());
  EXPECT_TRUE(exists(host / "M1277.residues/639"));
}

// Returns the proof's power, and tidies up as the outbox would.
unsigned finishIn(const Folder& folder, const std::filesystem::path& terms) {
  PrpBench bench(folder, {.exponent = 1277}, terms);
  const unsigned power = bench.run().proof.power;
  removeSaves(bench.store.saves());
  return power;
}

void beginIn(const Folder& folder, const std::filesystem::path& terms) {
  PrpBench bench(folder, {.exponent = 1277, .proofPower = 3}, terms);
  bench.endAtCheckpoint(900);
  EXPECT_THROW(bench.run(), CardLost);
}

// MinGW's std::filesystem::copy takes any two folders of one disk to be the same.
void copyAll(const Folder& from, const Folder& to) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(from.path())) {
    const std::string name = entry.path().lexically_relative(from.path()).generic_string();
    if (entry.is_directory()) {
      create_directory(to / name);
    } else {
      to.write(name, from.read(name));
    }
  }
}

TEST(ProofDisk, TermsAreKeptWhenTheWorkFolderOrTheirOwnIsMoved) {
  for (const bool isMarked : {true, false}) {
    for (const bool movesWork : {true, false}) {
      const Folder first;
      const Folder second;
      beginIn(first, "terms");
      if (!isMarked) {
        remove(first / "terms/M1277.residues/test");
        first.write("M1277.residues-elsewhere", '"' + (first / "terms").generic_string() + "\"\n");
      }
      if (movesWork) {
        copyAll(first, second);
        remove_all(first.path());
      } else {
        rename(first / "terms", second / "terms");
      }
      EXPECT_EQ(movesWork ? finishIn(second, "terms") : finishIn(first, second / "terms"), 3U)
          << isMarked << movesWork;
      EXPECT_TRUE(is_empty(second / "terms"));
    }
  }
}

TEST(ProofDisk, ACopyOfAWorkFolderLeavesTheTermsOfTheOriginal) {
  for (const bool isInside : {true, false}) {
    const Folder original;
    const Folder duplicate;
    const Folder otherDisk;
    const std::filesystem::path terms = isInside ? "terms" : otherDisk.path();
    beginIn(original, terms);
    copyAll(original, duplicate);
    EXPECT_EQ(finishIn(duplicate, terms), 3U);
    EXPECT_EQ(finishIn(original, terms), 3U);
    EXPECT_TRUE(is_empty(original.path() / terms) && is_empty(duplicate.path() / terms));
  }
}

TEST(ProofDisk, AListOfFoldersOpensInEitherFormat) {
  const Folder folder;
  for (const std::string sample : {"M1277.residues-elsewhere", "M1277-2.residues-elsewhere"}) {
    folder.write("M1277.residues-elsewhere", sourceFile("tests/data/" + sample));
    EXPECT_THAT(termFolders({folder.path(), 1277}),
                testing::Contains(std::filesystem::path("/big disk/M1277.residues")));
  }
}

TEST(ProofDisk, TheAffordablePowerLeavesHalfOfTheDiskFree) {
  constexpr std::uint64_t kTermBytes = 160;
  EXPECT_EQ(affordableProofPower(1277, 2 * 8 * kTermBytes), 3U);
  EXPECT_EQ(affordableProofPower(1277, 2 * 8 * kTermBytes - 1), 2U);
  EXPECT_EQ(affordableProofPower(1277, 0), 0U);
  EXPECT_EQ(affordableProofPower(1277, UINT64_MAX), 13U);
}

TEST(ProofDisk, AForcedPowerThatWillNotFitGetsAWarning) {
  constexpr std::uint64_t kExponent = 4'294'967'291;  // 4 TiB of terms
  const Folder folder;
  ProofStore store({folder.path(), kExponent}, nullptr, "not made yet");
  const std::uint64_t free = space(folder.path()).available;
  EXPECT_NEAR(static_cast<double>(store.freeBytes()) / static_cast<double>(free), 1, 0.5);
  NoteTaker user;
  EXPECT_EQ(chooseProofPower({.term = {kExponent, 0, 3}}, 13, store, user), 13U);
  EXPECT_EQ(user.heard.starts_with("the proof of power 13 needs 4193792 MiB more disk"),
            free >> 20 < 4193792);
}

}  // namespace
}  // namespace culehmer::test
