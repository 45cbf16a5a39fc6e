#include "cufftbench/choice/tuning_file.h"

#include <gmock/gmock.h>

#include "common/errors.h"
#include "cufftbench/choice/cudalucas_tables.h"
#include "engine/fused/fused_family.h"
#include "tests/support/folder.h"

namespace culehmer::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(TuningFile, OpensTheSampleOfFormat1HoweverItWasSaved) {
  const std::string sample = sourceFile("tests/data/tuning-1.txt");
  for (const std::string& bytes : {sample, utf16(sample), "\xef\xbb\xbf\r\n" + sample}) {
    const std::vector<Rating> ratings = parseTuning(bytes, "sample", builtInFamilies());
    ASSERT_EQ(ratings.size(), 3U);
    EXPECT_EQ(ratings[1].transform.name(), "fused 4096K");
    EXPECT_EQ(ratings[1].transform.variant, "unstaggered");
    EXPECT_EQ(ratings[1].largestExponent, 77600000U);
    EXPECT_EQ(ratings[1].microseconds, 51.5);
    EXPECT_EQ(formatTuning(ratings), sample);
  }
}

TEST(TuningFile, NamesTheLineAndTheCause) {
  const auto refuses = [](const std::string& text, const char* cause) {
    EXPECT_THAT([&] { parseTuning(text, "f", builtInFamilies()); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses("cuLehmer tuning 2\n", "f, line 1: expected");
  refuses("cuLehmer tuning 1\n\ngmp 4K 1 1 usual\n", "is not a GPU engine");
  refuses("cuLehmer tuning 1\nfused 4K 1 0 usual\n", "line 2");
  refuses("cuLehmer tuning 1\nfused 4K 1 1 odd\n", "is not a variant");
}

TEST(TuningFile, AnUpdateKeepsOtherLengthsAndTheOldFile) {
  const Folder folder;
  const std::string sample = sourceFile("tests/data/tuning-1.txt");
  const TuningFile file(folder.path(), "../a:card", builtInFamilies());
  folder.write("___a_card tuning.txt", sample);
  const Warn fail = [](const std::string& line) { ADD_FAILURE() << line; };
  file.update(std::vector<Rating>{{{&fusedFamily(), 4096 * kK}, 77000000, 40}}, folder / "old", fail);
  EXPECT_EQ(folder.read("old"), sample);
  const std::vector<Rating> ratings = file.read(fail);
  ASSERT_EQ(ratings.size(), 3U);
  EXPECT_EQ(ratings[1].microseconds, 40);
}

TEST(CudaLucasTables, GiveTheLengthsThatBeginTheirLines) {
  const char* const table =
      "Device  GeForce GTX 570\r\n  fft  max exp  ms/iter\r\n 2048 38492887 2.9\r\n 1024\t1\r\n 11 "
      "1\r\n99999999999999999 1";
  EXPECT_THAT(parseCudaLucasLengths(table), testing::ElementsAre(11 * kK, 1024 * kK, 2048 * kK));
}

}  // namespace
}  // namespace culehmer::test
