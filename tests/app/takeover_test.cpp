// The program in a folder that another program has been testing in.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "math/mersenne.h"
#include "support/owl_writer.h"
#include "support/program.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::uint64_t kP = 4441;  // its Mersenne number is composite

class Takeover : public testing::Test {
 public:
  // All that it says. It must succeed, and leave the other program's folders as they were.
  std::string run(const std::string& arguments) {
    const auto before = theirFiles();
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 0) << ending.errors;
    EXPECT_TRUE(theirFiles() == before);
    return ending.output + ending.errors;
  }

  [[nodiscard]] std::string result() const { return folder.lines("results.txt").back(); }

  void expectLlResidue() const {
    EXPECT_THAT(result(), HasSubstr(fmt::format("{:016x}", trueFinalRes64(kP))));
  }

  void expectPrpResult(unsigned power) {
    EXPECT_THAT(result(), HasSubstr(fmt::format(R"("res64":"{:016x}")", low64(trueFermatResidue(kP)))));
    if (power == 0) {
      EXPECT_THAT(result(), Not(HasSubstr("proof")));
    } else {
      run(fmt::format("--verify proof/4441-{}.proof", power));
    }
  }

  void damage(const std::string& name) const {
    std::string bytes = folder.read(name);
    bytes[bytes.size() / 2] ^= 1;
    folder.write(name, bytes);
  }

  Folder folder;

 private:
  [[nodiscard]] std::map<std::string, std::string> theirFiles() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      const std::string name = entry.path().lexically_relative(folder.path()).generic_string();
      const bool isTheirs = name.starts_with("4441/") || name.starts_with("ll-");
      if (isTheirs && entry.is_regular_file()) files[name] = folder.read(name);
    }
    return files;
  }
};

TEST_F(Takeover, ALucasLehmerTestGoesOnUnshiftedAndASecondOneStartsAfresh) {
  writePrpllLlSave(folder, kP, 1000);
  const std::string name = writePrpllLlSave(folder, kP, 2000);
  EXPECT_THAT(run("4441 --shift 77"),
              AllOf(HasSubstr("at iteration 2000, from " + name),
                    HasSubstr("Jacobi check passed at iteration 2000"), HasSubstr("total time = 1:00:")));
  expectLlResidue();
  EXPECT_THAT(result(), HasSubstr(R"("shift-count":0,)"));

  EXPECT_THAT(run("4441 --shift 77"), AllOf(HasSubstr("taken over before"), Not(HasSubstr("Took over"))));
  expectLlResidue();
  EXPECT_THAT(result(), Not(HasSubstr(R"("shift-count":0,)")));
}

TEST_F(Takeover, ALucasLehmerSaveThatIsDamagedOrFailsTheJacobiCheckGivesWayToAnEarlierOne) {
  writePrpllLlSave(folder, kP, 1000);
  folder.write("ll-4441/4441-000002000.ll", prpllLlSave(kP, 2000, valueWithSymbols(kP, +1, +1)));
  folder.write("ll-4441/4441-000002500.ll", prpllLlSave(kP, 2400, trueTerm(kP, 2400).shifted));
  const std::string damaged = writePrpllLlSave(folder, kP, 3000);
  damage(damaged);
  EXPECT_THAT(run("4441"), AllOf(HasSubstr(damaged + " fails its checksum"),
                                 HasSubstr("2500.ll is of another iteration than its name"),
                                 HasSubstr("Jacobi check failed at iteration 2000"),
                                 HasSubstr("Jacobi check passed at iteration 1000")));
  expectLlResidue();
}

TEST_F(Takeover, APrimeIsFoundFromASaveJustBeforeTheEnd) {
  writePrpllLlSave(folder, 4423, 3000);
  writePrpllLlSave(folder, 4423, 4400);
  run("4423");
  EXPECT_THAT(result(), HasSubstr(R"("status":"P")"));
}

TEST_F(Takeover, APrpTestGoesOnWithItsProofAndItsErrorCount) {
  const std::string name = writePrpllPrpSave(folder, kP, 3000);
  writeOwlProofTerms(folder, kP, 4, 3400);
  folder.write("worktodo.txt", "PRP=1,2,4441,-1\n");
  EXPECT_THAT(run("--proof-power 4"),
              AllOf(HasSubstr("at iteration 3000, from " + name), Not(HasSubstr("warning"))));
  expectPrpResult(4);
  EXPECT_THAT(result(), HasSubstr(fmt::format(R"("gerbicz":{})", kOwlFailedChecks)));
}

TEST_F(Takeover, APrpSaveThatFailsTheGerbiczCheckGivesWayToAnEarlierOne) {
  const std::string sound = writePrpllPrpSave(folder, kP, 1000);
  folder.write("4441/4441-000002000.prp", prpllPrpSave(kP, 2000, 0, 0));
  folder.write("4441/4441-unverified.prp",
               prpllPrpSave(kP, 3000, trueGerbiczProduct(kP, 3000, kOwlBlock) + 1, truePrpTerm(kP, 3000)));
  EXPECT_THAT(
      run("4441 --prp --proof-power 0"),
      AllOf(HasSubstr("4441/4441-unverified.prp fails the Gerbicz check"),
            HasSubstr("4441/4441-000002000.prp fails the Gerbicz check"), HasSubstr("from " + sound)));
  expectPrpResult(0);
}

TEST_F(Takeover, AnIterationInAHeaderIsBelievedOnlyIfAnotherFileConfirmsIt) {
  for (const std::string witness : {"none", "save", "old", "term"}) {
    for (const std::uint64_t claimed : {2600, 3000, 3400}) {
      SCOPED_TRACE(fmt::format("{} at {}", witness, claimed));
      const auto saveAt = [](std::uint64_t said, std::uint64_t real) {
        return prpllPrpSave(kP, said, trueGerbiczProduct(kP, real, kOwlBlock), truePrpTerm(kP, real));
      };
      const Folder own;
      writeBelow(own, "4441/4441-unverified.prp", saveAt(claimed, 3000));
      if (witness == "save") writePrpllPrpSave(own, kP, 2000);
      if (witness == "old") own.write("4441/4441-old.owl", saveAt(2000, 2000));
      if (witness == "term") writeOwlProofTerms(own, kP, 2, 3000);
      const Ending ending = runProgram(own, "4441 --prp --proof-power 0");
      EXPECT_THAT(ending.output, HasSubstr(fmt::format("0x{:016x}", low64(trueFermatResidue(kP)))));
      const bool isBelieved = claimed == 3000 && witness != "none";
      EXPECT_THAT(ending.output + ending.errors,
                  HasSubstr(isBelieved ? "from 4441/4441-unverified.prp"
                                       : "unverified.prp is of an iteration that no other"));
    }
  }
}

TEST_F(Takeover, NorIsThatOfALucasLehmerSaveWhichNeitherItsNameNorItsHashCovers) {
  writeBelow(folder, "4441/4441.ll.owl", prpllLlSave(kP, 3000, trueTerm(kP, 2000).shifted));
  EXPECT_THAT(run("4441"), HasSubstr("has nothing to vouch for its iteration"));
  expectLlResidue();
}

TEST_F(Takeover, TheProofHasThePowerThatTheirTermsAllow) {
  writePrpllPrpSave(folder, kP, 3000);
  writeOwlProofTerms(folder, kP, 4, 3000, true);
  damage("4441/proof/1667");  // of the third level
  EXPECT_THAT(run("4441 --prp --proof-power 5"),
              HasSubstr("4441/proof/1667 fails its checksum, so the power that is left is 2"));
  expectPrpResult(2);
}

TEST_F(Takeover, APrpTestWithNoTermsGoesOnWithNoProof) {
  writePrpllPrpSave(folder, kP, 3000);
  EXPECT_THAT(run("4441 --prp"), AllOf(HasSubstr("4441/proof/2221 is not there"), HasSubstr("no proof")));
  expectPrpResult(0);
}

TEST_F(Takeover, WithNoSoundSaveItSaysSoAndStartsFromZero) {
  const std::string name = writePrpllPrpSave(folder, kP, 3000);
  damage(name);
  EXPECT_THAT(run("4441 --prp --proof-power 3"),
              AllOf(HasSubstr(name + " fails its checksum"), HasSubstr("starts from iteration 0")));
  expectPrpResult(3);
}

TEST_F(Takeover, OurOwnCheckpointWinsAndOneThatIsFurtherOnGetsANotice) {
  folder.write("c1277", sourceFile("tests/data/c1277"));
  const std::string name = writePrpllLlSave(folder, 1277, 1270);
  EXPECT_THAT(run("1277"), AllOf(HasSubstr(name + " is further on"), HasSubstr("delete c1277"),
                                 Not(HasSubstr("Took over")), Not(HasSubstr("from iteration 0"))));
}

TEST_F(Takeover, ACertificationNamesPrpllsSaveToo) {
  writeBelow(folder, "cert-1277/save", "anything");
  folder.write("M1277.cert", Mersenne(1277).toBytes(3));
  folder.write("worktodo.txt", "Cert=1,2,1277,-1,100\n");
  EXPECT_THAT(run(""), AllOf(HasSubstr("cert-1277 is a save of PRPLL's"), HasSubstr("from iteration 0")));
}

TEST_F(Takeover, ASaveThatCannotBeUsedGetsANotice) {
  const auto prime95 = [](std::uint32_t magic, std::uint64_t exponent) {
    return littleEndian32(magic) + std::string(16, '\0') + littleEndian32(exponent) + "more";
  };
  struct Case {
    std::string name, bytes, arguments, notice;
  };
  for (const Case& each : std::vector<Case>{
           {"p0001277", prime95(0x2C7330A8, 1277), "1277", "p0001277 is a save of Prime95's"},
           {"p1277", prime95(0x87F2A91B, 1277), "1277 --prp", "p1277 is a save of Prime95's"},
           {"q1277", "anything", "1277", "q1277 is a save of Mlucas's"},
           {"m_1277.ckpt", "anything", "1277 --prp", "m_1277.ckpt is a save of PrMers's"},
           {"1277.owl", "anything", "1277 --prp", "1277.owl is a save of an early gpuowl's"},
           {"p1-1277/save", "anything", "1277", "p1-1277 is a save of PRPLL's P-1"},
           {"1277/1277-unverified.prp", prpllPrpSave(1277, 1400, 5, 5), "1277 --prp", "no save of PRPLL's"},
           {"c1277", sourceFile("tests/data/c1277"), "1277 --prp", "c1277 is a save of a Lucas-Lehmer test"},
           {"M1277.prp", sourceFile("tests/data/M1277.prp"), "1277", "M1277.prp is a save of a PRP test"},
           {"ll-1277/1277-9.ll", prpllLlSave(1277, 9, 5), "1277 --prp",
            "1277-9.ll is a save of a Lucas-Lehmer"}}) {
    const Folder own;
    writeBelow(own, each.name, each.bytes);
    EXPECT_THAT(runProgram(own, each.arguments).errors,
                AllOf(HasSubstr(each.notice), HasSubstr("from iteration 0")));
    EXPECT_EQ(own.read(each.name), each.bytes);
  }
  folder.write("p0001279", prime95(0x2C7330A8, 1279));
  EXPECT_THAT(run("1277"), Not(HasSubstr("Prime95")));
}

}  // namespace
}  // namespace culehmer::test
