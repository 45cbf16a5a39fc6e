// PRPLL's and gpuowl's files, in every version.
#include "kinds/takeover/owl_files.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "common/errors.h"
#include "common/hashes.h"
#include "support/owl_writer.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::uint64_t kP = 1277;

// The expected values are from Python's hashlib and zlib.
TEST(OwlChecksums, AgreeWithOtherImplementationsAroundTheBlockSize) {
  struct Vector {
    std::size_t size;
    std::uint64_t blake2b;
    std::uint32_t crc;
  };
  for (const Vector& expected : std::vector<Vector>{
           {0, 0xb4b2797457a0a6e4, 0x00000000},
           {3, 0x64079230b1345c41, 0xa6e524bc},
           {128, 0xa4af7add24814b8a, 0x5c1e1a51},
           {129, 0xc7d8b9ce0be104c2, 0x548d2343},
           {256, 0xd8d58fc62a924506, 0xd48ddfe9},
           {1000, 0xbfa3538b38aabe74, 0x8a09e43c},
       }) {
    std::string bytes;
    for (std::size_t i = 0; i < expected.size; ++i) bytes += static_cast<char>(i * 7 + 1);
    EXPECT_EQ(blake2b64(bytes), expected.blake2b) << expected.size;
    EXPECT_EQ(zlibCrc32(bytes), expected.crc) << expected.size;
  }
}

TEST(OwlSave, ReadsEveryVersionOfAPrpSave) {
  const mpz_class product = trueGerbiczProduct(kP, 800, 400);
  const std::string words = owlWords(product, kP);
  for (const std::string& bytes :
       {"OWL PRP 13 N=1*2^1277-1 k=800 block=400 res64=00c0ffee00000001 err=3 time=0.500000\n" +
            owlWordsAfterCrc(product, kP),
        "OWL PRP 14 N=1*2^1277-1 k=800 block=400 res64=00c0ffee00000001 err=3 time=0.500000 shift=77\n" +
            owlWordsAfterCrc(product, kP),
        fmt::format("OWL PRP 12 1277 800 400 00c0ffee00000001 3 {}\n", zlibCrc32(words)) + words,
        "OWL PRP 11 1277 800 400 00c0ffee00000001 3 1 2 3 4 5\n" + words,
        "OWL PRP 11 1277 800 400 00c0ffee00000001 3\n" + words,
        "OWL PRP 10 1277 800 400 00c0ffee00000001 3\n" + words,
        "OWL PRP 9 1277 800 400 00c0ffee00000001\n" + words}) {
    SCOPED_TRACE(bytes.substr(0, 10));
    const OwlSave save = decodeOwlSave(bytes, kP, OwlTest::kPrp);
    EXPECT_EQ(save.value, product);
    EXPECT_EQ(save.header.iteration, 800);
    EXPECT_EQ(save.header.block, 400);
    EXPECT_EQ(save.header.res64, 0x00c0ffee00000001);
    EXPECT_EQ(save.header.failedChecks, bytes.starts_with("OWL PRP 9") ? 0 : 3);
  }
}

TEST(OwlSave, ReadsEveryVersionOfALucasLehmerSaveAndRefusesAnyChangeToItsWords) {
  const mpz_class term = trueTerm(kP, 700).shifted;
  const std::string words = owlWords(term, kP);
  const std::uint64_t hash = blake2b64(littleEndian32(kP) + littleEndian32(700) + words);
  for (const std::string& bytes :
       {prpllLlSave(kP, 700, term), fmt::format("OWL LL 1 E=1277 k=700 CRC={}\n", zlibCrc32(words)) + words,
        fmt::format("OWL LL 1 1277 700 0 {:x}\n", hash) + words}) {
    const OwlSave save = decodeOwlSave(bytes, kP, OwlTest::kLl);
    EXPECT_EQ(save.value, term);
    EXPECT_EQ(save.header.iteration, 700);
    for (std::size_t i = bytes.find('\n') + 1; i < bytes.size(); ++i) {
      std::string changed = bytes;
      changed[i] ^= 4;
      EXPECT_THROW(decodeOwlSave(changed, kP, OwlTest::kLl), InputError) << i;
    }
  }
}

TEST(OwlSave, SaysWhatIsWrong) {
  const std::string words = owlWords(5, kP);
  const std::string line = "OWL PRP 10 1277 800 400 0 0\n";
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "does not begin as any save"},
           {"OWL PRP 14 1277 800 400 0 0\n" + words, "does not begin as any save"},
           {"OWL PRP 10 1277 99999999999999999999 400 0 0\n" + words, "does not begin as any save"},
           {line, "is cut short"},
           {line + words + "x", "is too long"},
           {line + std::string(words.size(), '\xff'), "more bits than its exponent"},
           {"OWL PRP 10 1279 800 400 0 0\n" + words, "is of M1279"},
           {"OWL PRP 10 1277 1600 400 0 0\n" + words, "past the last iteration"},
           {"OWL PRP 10 1277 801 400 0 0\n" + words, "whole block"},
           {"OWL PRP 10 1277 800 0 0 0\n" + words, "whole block"},
           {"OWL PRP 12 1277 800 400 0 0 1\n" + words, "fails its checksum"},
           {prpllLlSave(kP, 800, 5), "another kind of test"}}) {
    const std::string& save = bytes;
    EXPECT_THAT([&] { decodeOwlSave(save, kP, OwlTest::kPrp); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(OwlFiles, ListsEachProgramsSavesFurthestFirstAndNoDrafts) {
  const Folder folder;
  const auto write = [&](const std::string& name, int iteration) {
    writeBelow(folder, name, fmt::format("OWL PRP 10 1277 {} 100 0 0\n", iteration));
  };
  for (const auto& [name, iteration] : {std::pair{"1277-unverified.prp", 900},
                                        {"1277-000000800.prp", 800},
                                        {"1277-1000.prp", 1000},
                                        {"1277.owl", 600},
                                        {"1277-old.owl", 500},
                                        {"700.owl", 700},
                                        {"unverified.prp", 1300},
                                        {"1277-000000000.prp", 0},
                                        {"1277-1100.prp.new", 1100},
                                        {"1277-1100.prp.bad", 1100},
                                        {"1277-new.owl", 1100},
                                        {"1277.ll.owl", 200},
                                        {"1277-old.ll.owl", 100}}) {
    write(std::string("1277/") + name, iteration);
  }
  write("ll-1277/1277-000000300.ll", 300);
  write("progress-1277/1277-400.ll", 400);

  const auto iterations = [&](OwlTest test) {
    std::vector<std::uint64_t> all;
    for (const OwlFile& save : OwlFiles(folder.path(), kP).saves(test)) all.push_back(save.iteration.value());
    return all;
  };
  EXPECT_THAT(iterations(OwlTest::kPrp), ElementsAre(1000, 900, 800, 700, 600, 500));
  EXPECT_THAT(iterations(OwlTest::kLl), ElementsAre(300, 200, 100));
}

TEST(OwlFiles, ReadsAProofTermWithItsCrcAtEitherEnd) {
  for (const bool crcIsLast : {false, true}) {
    const Folder folder;
    writeOwlProofTerms(folder, kP, 1, kP, crcIsLast);
    const OwlFiles files(folder.path(), kP);
    EXPECT_EQ(files.proofTerm(639), truePrpTerm(kP, 639));

    std::string bytes = folder.read("1277/proof/639");
    bytes[50] ^= 1;
    folder.write("1277/proof/639", bytes);
    EXPECT_THAT([&] { static_cast<void>(files.proofTerm(639)); },
                ThrowsMessage<InputError>(HasSubstr("1277/proof/639 fails its checksum")));
  }
}

}  // namespace
}  // namespace culehmer::test
