#include "cufftbench/measure/bench.h"

#include <gmock/gmock.h>

#include "cufftbench/choice/tuning_file.h"
#include "cufftbench/report/bench_files.h"
#include "cufftbench/report/comparison_output.h"
#include "engine/cufft/cufft_family.h"
#include "engine/fused/fused_family.h"
#include "tests/engine/host/fickle_device.h"
#include "tests/support/folder.h"

namespace culehmer::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class BenchTest : public testing::Test {
 protected:
  BenchOutcome run(std::uint64_t shortest, std::uint64_t longest, const Families& families,
                   std::size_t stopAfter = 99) {
    std::size_t measured = 0;
    const BenchWatcher watcher{.measured = [&](const Measurement&, double) { ++measured; },
                               .warn = [&](const std::string& line) { warnings.push_back(line); },
                               .stopWanted = [&] { return measured == stopAfter; }};
    return runBench(card, choicesIn({shortest * kK, longest * kK, 1}, families, card->info()), 1, watcher);
  }

  std::shared_ptr<FickleDevice> card = std::make_shared<FickleDevice>();
  std::vector<std::string> warnings;
};

TEST_F(BenchTest, MeasuresEveryEngineOnTheSameDataAndWritesThreeFiles) {
  const auto [report, failed, wrong] = run(4, 4, builtInFamilies());
  EXPECT_FALSE(failed);
  ASSERT_EQ(report.measurements.size(), 3U);
  for (const Measurement& measurement : report.measurements) {
    EXPECT_EQ(measurement.res64, report.measurements[0].res64);
    EXPECT_GT(measurement.rating.largestExponent, measurement.exponent);
    EXPECT_GT(measurement.roundOff.products, 500U);
  }

  const Folder folder;
  const Warn fail = [](const std::string& line) { ADD_FAILURE() << line; };
  writeBenchFiles(report, builtInFamilies(), folder.path(), "now", fail);
  const BenchFiles files = writeBenchFiles(report, builtInFamilies(), folder.path(), "now", fail);
  EXPECT_THAT(folder.names(),
              ElementsAre("cufftbench-now-2.json", "cufftbench-now-2.svg", "cufftbench-now.json",
                          "cufftbench-now.svg", "host tuning-before-now-2.txt", "host tuning.txt"));
  EXPECT_EQ(formatTuning(readReport(files.report, builtInFamilies()).ratings()),
            folder.read("host tuning.txt"));
  EXPECT_THAT(folder.read("cufftbench-now.svg"), AllOf(HasSubstr(">4K</text>"), HasSubstr(">hybrid</text>")));

  const ComparisonOutput comparison =
      presentComparison(std::vector{report, readReport(files.report, builtInFamilies())});
  EXPECT_THAT(comparison.table, HasSubstr("\nhybrid 4K "));
  EXPECT_THAT(comparison.chart, HasSubstr(">B hybrid</text>"));
}

TEST_F(BenchTest, KeepsWhatItHasWhenStopped) {
  const auto [report, failed, wrong] = run(1, 64, {&cufftFamily()}, 1);
  EXPECT_FALSE(failed);
  EXPECT_EQ(report.measurements.size(), 1U);
}

TEST_F(BenchTest, CountsNoTimeWhoseArithmeticIsWrong) {
  card->spoilsTransforms = true;
  const auto [report, failed, wrong] = run(1, 1, {&cufftFamily()});
  EXPECT_TRUE(failed);
  EXPECT_TRUE(report.measurements.empty());
  EXPECT_EQ(wrong.size(), 1U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("cufft 1K FAILED: it squared a known value wrongly")));
}

TEST_F(BenchTest, RefusesARangeWithNoLength) {
  EXPECT_THROW(run(13, 13, builtInFamilies()), InputError);
  EXPECT_THROW(choicesIn({5 * kK, 5 * kK, 1}, {&fusedFamily()}, card->info()), InputError);
}

// Reports of different releases are compared on these exponents.
TEST(BenchExponent, NeverChanges) { EXPECT_EQ(benchExponent(4096 * kK), 74658671U); }

}  // namespace
}  // namespace culehmer::test
