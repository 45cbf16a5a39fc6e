#include "kinds/ll/ll_checkpoint.h"

#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "common/errors.h"
#include "common/hashes.h"
#include "math/checksum.h"
#include "math/term_seal.h"
#include "support/folder.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::array<std::uint32_t, 10> trailerOf(const std::string& bytes) {
  std::array<std::uint32_t, 10> words{};
  std::memcpy(words.data(), &bytes[bytes.size() - sizeof words], sizeof words);
  return words;
}

// With a checksum that fits, so that only the word itself is wrong. Word −1 is the top of the residue.
std::string withTrailerWord(std::string bytes, int word, std::uint32_t value) {
  std::memcpy(&bytes[bytes.size() - 40] + 4 * word, &value, 4);
  const std::uint32_t checksum = checkpointChecksum(bytes.substr(0, bytes.size() - 4));
  std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
  return bytes;
}

void expectRefusal(const std::string& bytes, std::uint64_t exponent, const std::string& cause) {
  EXPECT_THAT([&] { decodeLlCheckpoint(bytes, exponent); }, ThrowsMessage<InputError>(HasSubstr(cause)));
}

TEST(Checkpoint, ChecksumIsCudaLucass) { EXPECT_EQ(checkpointChecksum("123456789"), 0x89A1897FU); }

// AutoPrimeNet's gimps_status.py accepts this file.
TEST(Checkpoint, MatchesAKnownFileWordForWord) {
  const std::string bytes = encodeCheckpoint(
      {.term = trueTerm(9689, 1000, 602), .length = 1024, .elapsed = std::chrono::microseconds(30 << 15)});
  EXPECT_EQ(bytes.size(), 1252U);
  EXPECT_EQ(bytes.substr(0, 4), "\x52\x9E\xB9\xA9");
  EXPECT_THAT(trailerOf(bytes), ElementsAre(9689, 1024, 1001, 602, 30, 0, 0, 0, 0, 0x7FDF7A9D));
}

TEST(Checkpoint, WritesCudaLucassOwnFilesBackUnchanged) {
  for (const std::string name : {"c200003", "t200003", "c216091"}) {
    const std::string bytes = sourceFile("tests/data/" + name);
    LlCheckpoint checkpoint = decodeLlCheckpoint(bytes, std::stoull(name.substr(1)));
    EXPECT_EQ(checkpoint.term.iteration, name[0] == 'c' ? 200'000U : 150'000U);
    EXPECT_TRUE(passesJacobiCheckForGood(checkpoint.term));
    checkpoint.term.seal.reset();
    EXPECT_EQ(encodeCheckpoint(checkpoint), bytes);
  }
}

TEST(Checkpoint, ReadsASavedFileWithErrorCounts) {
  const LlCheckpoint checkpoint = decodeLlCheckpoint(sourceFile("tests/data/c1277"), 1277);
  EXPECT_EQ(checkpoint.term.shifted, trueTerm(1277, 200, 99).shifted);
  EXPECT_EQ(checkpoint.errors, (ErrorCounts{.jacobi = 1, .roundOff = 2, .repeated = 1}));
  EXPECT_EQ(checkpoint.length, 2048U);
  EXPECT_EQ(checkpoint.floor, LengthFloor{.ofAll = 2047});
}

TEST(Checkpoint, RandomOnesSurviveTheRoundTrip) {
  std::mt19937 random(1);
  gmp_randclass bits(gmp_randinit_mt);
  for (unsigned exponent = 3; exponent < 700; ++exponent) {
    const auto code = static_cast<std::uint32_t>(random()) & ~0xF00000U;  // it has no Gerbicz check
    const std::uint64_t length = 1024 * (1 + random() % 1000);
    const LlCheckpoint written{
        .term = sealed(LlTerm{exponent, random() % (exponent - 1), random() % exponent,
                              bits.get_z_bits(random() % (exponent + 1)) % mersenneNumber(exponent)}),
        .length = length,
        .floor = {.ofAll = random() % 2 * (length - 1)},
        .elapsed = std::chrono::seconds(random() % 100'000'000),
        .errors = ErrorCounts::fromCode(code)};
    const LlCheckpoint read = decodeLlCheckpoint(encodeCheckpoint(written), exponent);
    ASSERT_EQ(std::tie(read.term.iteration, read.term.shift, read.term.shifted, read.length),
              std::tie(written.term.iteration, written.term.shift, written.term.shifted, written.length));
    ASSERT_EQ(std::tie(read.floor, read.errors), std::tie(written.floor, written.errors));
    ASSERT_EQ(read.term.seal, sealed(written.term).seal);
    ASSERT_NEAR(read.elapsed.count(), written.elapsed.count(), 0.02);
  }
}

TEST(Checkpoint, KeepsAnyCountOfFailedChecksumsWhereCudaLucasDoesNotMind) {
  for (const std::uint32_t count : {1U, 15U, 16U, 5000U}) {
    const std::string bytes =
        encodeCheckpoint({.term = sealed(trueTerm(9689, 6000)), .errors = {.checksum = count}});
    EXPECT_EQ(decodeLlCheckpoint(bytes, 9689).errors, ErrorCounts{.checksum = count});
    EXPECT_LE(trailerOf(bytes)[6], trailerOf(bytes)[2]);  // it refuses a larger number here
    EXPECT_EQ(trailerOf(bytes)[8], 0U);
  }
}

TEST(Checkpoint, ReadsTheLongCountOfAFileFromBeforeSeals) {
  const LlCheckpoint checkpoint = decodeLlCheckpoint(sourceFile("tests/data/c521"), 521);
  EXPECT_EQ(checkpoint.term.shifted, trueTerm(521, 100, 7).shifted);
  EXPECT_EQ(checkpoint.errors, ErrorCounts{.checksum = 5000});
}

TEST(Checkpoint, TheSealedSampleIsWhatWeReadAndWrite) {
  const std::string bytes = sourceFile("tests/data/c607");
  EXPECT_EQ(encodeCheckpoint({.term = sealed(trueTerm(607, 100, 7))}), bytes);
  EXPECT_EQ(decodeLlCheckpoint(bytes, 607).term.shifted, trueTerm(607, 100, 7).shifted);
}

TEST(Checkpoint, NoOneOrTwoFlippedBitsBehindAGoodChecksumGiveAnotherTerm) {
  const LlTerm good = sealed(trueTerm(61, 40, 7));
  const std::string bytes = encodeCheckpoint({.term = good});
  for (std::size_t first = 0; first < 8 * (bytes.size() - 4); ++first) {
    for (std::size_t second = 0; second <= first; ++second) {
      std::string damaged = bytes;
      for (const std::size_t bit : {first, second}) {
        damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
        if (second == first) break;
      }
      try {
        const LlTerm term = decodeLlCheckpoint(withTrailerWord(damaged, 9, 0), 61).term;
        ASSERT_EQ(std::tie(term.iteration, term.shift, term.shifted),
                  std::tie(good.iteration, good.shift, good.shifted))
            << first << ' ' << second;
      } catch (const InputError&) {
        continue;
      }
    }
  }
}

TEST(Checkpoint, ALaterIterationIsBelievedOnlyWithAnotherResidue) {
  const std::string ours = encodeCheckpoint({.term = sealed(trueTerm(521, 100, 7))});
  expectRefusal(withTrailerWord(ours, 2, 301), 521, "the state that was sealed");

  // As if CUDALucas had gone on from ours, and kept the words that it does not use.
  std::string theirs = encodeCheckpoint({.term = trueTerm(521, 300, 9)});
  for (const int word : {5, 6, 7}) theirs = withTrailerWord(theirs, word, trailerOf(ours)[word]);
  EXPECT_EQ(decodeLlCheckpoint(theirs, 521).term.shifted, trueTerm(521, 300, 9).shifted);
}

TEST(Checkpoint, IsNotMadeFromATermThatChangedAfterItWasSealed) {
  const LlTerm good = sealed(trueTerm(521, 100, 7));
  const auto expectFailure = [](const LlTerm& term) {
    EXPECT_THROW(encodeCheckpoint({.term = term}), ChecksumFailure);
  };
  for (unsigned bit = 0; bit < 521; ++bit) {
    expectFailure({521, 100, 7, good.shifted ^ (mpz_class(1) << bit), good.seal});
  }
  for (unsigned bit = 0; bit < 32; ++bit) {
    expectFailure({521, 100U ^ (1U << bit), 7, good.shifted, good.seal});
    expectFailure({521, 100, 7U ^ (1U << bit), good.shifted, good.seal});
  }
}

TEST(Checkpoint, AnExactEngineStillNamesALength) {
  EXPECT_EQ(trailerOf(encodeCheckpoint({.term = trueTerm(89, 3)}))[1], 1024U);
}

TEST(Checkpoint, RefusesEveryFlippedBitAndEveryOtherSize) {
  const std::string bytes = encodeCheckpoint({.term = trueTerm(521, 100, 7)});
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string damaged = bytes;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << bit % 8));
    expectRefusal(damaged, 521, "fails its checksum");
  }
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    expectRefusal(bytes.substr(0, size), 521, "bytes, not 108");
  }
  expectRefusal(bytes + 'x', 521, "has 109 bytes, not 108");
  expectRefusal("", 521, "is empty");
  expectRefusal(std::string(bytes.size(), '\0'), 521, "is blank");
}

TEST(Checkpoint, RefusesImpossibleContentsBehindAGoodChecksum) {
  const std::string bytes = encodeCheckpoint({.term = trueTerm(521, 100, 7)});
  expectRefusal(bytes, 523, "is for M521");
  expectRefusal(withTrailerWord(bytes, 8, 1), 521, "later format");
  expectRefusal(withTrailerWord(bytes, 1, 0), 521, "impossible");
  expectRefusal(withTrailerWord(bytes, 2, 0), 521, "impossible");
  expectRefusal(withTrailerWord(bytes, 2, 521), 521, "impossible");
  expectRefusal(withTrailerWord(bytes, 3, 521), 521, "impossible");
  expectRefusal(withTrailerWord(bytes, -1, 1 << 9), 521, "too long");
}

}  // namespace
}  // namespace culehmer::test
