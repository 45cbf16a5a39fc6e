// PRP checkpoints, the terms kept for a proof, and proof files.
#include <gmock/gmock.h>

#include "common/errors.h"
#include "kinds/ll/ll_checkpoint.h"
#include "kinds/prp/proof_file.h"
#include "kinds/prp/prp_checkpoint.h"
#include "support/folder.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class EachPrpFormat : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(PrpFiles, EachPrpFormat, testing::Values("tests/data/M1277", "tests/data/M1277-2"));

TEST_P(EachPrpFormat, TheSavedSamplesAreWhatWeReadAndWrite) {
  const PrpCheckpoint checkpoint = decodePrpCheckpoint(sourceFile(GetParam() + ".prp"), 1277);
  EXPECT_EQ(checkpoint.term.iteration, 200U);
  EXPECT_EQ(checkpoint.term.value, truePrpTerm(1277, 200));
  EXPECT_EQ(checkpoint.proofPower, 3U);
  EXPECT_EQ(checkpoint.floor.ofAll, 1024U);
  EXPECT_EQ(checkpoint.elapsed.count(), 1.5);
  EXPECT_EQ(checkpoint.errors, (ErrorCounts{.roundOff = 1, .gerbicz = 2}));
  EXPECT_EQ(encodeCheckpoint(checkpoint), sourceFile("tests/data/M1277-2.prp"));
  const PrpTerm term = decodeProofTerm(sourceFile(GetParam() + ".residue"), 1277);
  EXPECT_EQ(term.value, truePrpTerm(1277, 639));
  EXPECT_EQ(encodeProofTerm(term), sourceFile("tests/data/M1277-2.residue"));
}

TEST_P(EachPrpFormat, ACheckpointThatIsCutShortOrAlteredAnywhereIsRejected) {
  const std::string bytes = sourceFile(GetParam() + ".prp");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string altered = bytes;
    altered[i] ^= 1;
    EXPECT_THROW(decodePrpCheckpoint(altered, 1277), InputError) << i;
    EXPECT_THROW(decodePrpCheckpoint(bytes.substr(0, i), 1277), InputError) << i;
  }
  EXPECT_THAT([&] { decodePrpCheckpoint(bytes, 1279); }, ThrowsMessage<InputError>("is for M1277"));
}

TEST(PrpFiles, NoFormatIsTakenForAnother) {
  EXPECT_THROW(decodeLlCheckpoint(sourceFile("tests/data/M1277.prp"), 1277), InputError);
  EXPECT_THROW(decodePrpCheckpoint(sourceFile("tests/data/c1277"), 1277), InputError);
  EXPECT_THROW(decodePrpCheckpoint(sourceFile("tests/data/M1277.residue"), 1277), InputError);
}

TEST(PrpFiles, AMalformedProofIsRefusedWithItsCause) {
  const Folder folder;
  const std::string good = sourceFile("tests/data/1277-3.proof");
  const auto expectRefusal = [&](const std::string& bytes, const std::string& cause) {
    folder.write("proof", bytes);
    EXPECT_THAT([&] { readProof(folder / "proof"); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  const auto with = [&](const std::string& from, const std::string& to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  expectRefusal("", "does not start with the line PRP PROOF");
  expectRefusal(good.substr(0, 25), "expected a line HASHSIZE=");
  expectRefusal(good + '\n', "it has 694 bytes, and its header calls for 693");
  expectRefusal(with("VERSION=2", "VERSION=1"), "VERSION: expected 2");
  expectRefusal(with("HASHSIZE=64", "HASHSIZE=1"), "HASHSIZE: expected a whole number from 32 to 64");
  expectRefusal(with("POWER=3", "POWER=0"), "POWER: expected");
  expectRefusal(with("POWER=3", "POWER=3x99999999999"), "POWER: expected");
  expectRefusal(with("NUMBER", "BASE=5\nNUMBER"), "BASE: expected 3");
  expectRefusal(with("M1277", "M4294967291"), "it has 699 bytes");
  expectRefusal(with("M1277", "M99999999999999999999"), "the exponent must be a prime");
  expectRefusal(with("M1277", "M1277/23"), "is not a factor");
  expectRefusal(with("M1277", "F11"), "is not a Mersenne number");
  expectRefusal(good.substr(0, good.size() - 1) + '\xFF', "more than 1277 bits");
}

}  // namespace
}  // namespace culehmer::test
