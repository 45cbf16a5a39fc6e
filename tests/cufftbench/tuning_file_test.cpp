#include "cufftbench/choice/tuning_file.h"

#include <gmock/gmock.h>

#include "common/errors.h"
#include "cufftbench/choice/catalog.h"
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
    EXPECT_EQ(ratings[1].choice.name(), "fused 4096K");
    EXPECT_EQ(ratings[1].choice.variant, "unstaggered");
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
  refuses("cuLehmer tuning 1\nfused 4K 1 1 rows=0x4x1x4/2/32/1\n", "is not a variant");
}

TEST(TuningFile, KeepsAPlanAndPassesOverALineThatNoLongerApplies) {
  const std::string plan = "columns=16x16x1x8/2/256/2,rows=8x16x1x8/2/128/4,unstaggered";
  const std::string text = "cuLehmer tuning 1\nhybrid 4096K 70000000 80000 " + plan + "\nhybrid 4608K 1 1 " +
                           plan + "\nhybrid 4224K 1 1 usual\nfused 4096K 77600000 51500 half-threads\n";
  const std::vector<Rating> ratings = parseTuning(text, "f", builtInFamilies());
  EXPECT_THAT(formatTuning(ratings), HasSubstr(" 80000 " + plan + "\n"));

  gpu::DeviceInfo card;
  card.sharedBytesPerBlock = SIZE_MAX;
  const Catalog catalog(builtInFamilies(), card, ratings);
  EXPECT_TRUE(catalog.isTuned({&fusedFamily(), 4096 * kK}));
  EXPECT_FALSE(catalog.isTuned({&hybridFamily(), 4608 * kK}));
  EXPECT_EQ(catalog.best(70000000, {&hybridFamily()}, {4000 * kK}).value().variant, plan);
  // The plan has a lower limit than the built-in one, which then takes over.
  const EngineChoice beyond = catalog.best(70000001, {&hybridFamily()}, {4000 * kK}).value();
  EXPECT_EQ(beyond.name(), "hybrid 4096K");
  EXPECT_EQ(beyond.variant, kUsualVariant);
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
