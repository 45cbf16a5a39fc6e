#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "common/errors.h"
#include "cufftbench/report/chart.h"
#include "cufftbench/report/comparison_output.h"
#include "engine/cufft/cufft_family.h"

namespace culehmer {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

Measurement made(std::uint64_t lengthInK, double microseconds, double error) {
  const std::uint64_t length = lengthInK * kK;
  return {.rating = {{&cufftFamily(), length}, 18 * length, microseconds},
          .spread = 0.005,
          .exponent = 17 * length,
          .res64 = lengthInK,
          .roundOff = {
              .max = 2 * error, .sum = 400 * error, .sumOfSquares = 401 * error * error, .products = 400}};
}

BenchReport scaled(double time, double error) {
  return {{"1", "g++", "13.0", "12.0.0", "13.0", "card"},
          {made(5000, 200 * time, 0.1 * error), made(5184, 220 * time, 0.2 * error)}};
}

std::string tableFor(const BenchReport& second) {
  return presentComparison(std::vector{scaled(1, 1), second}).table;
}

TEST(Comparison, EndsWithAVerdict) {
  EXPECT_THAT(tableFor(scaled(1.08, 0.7)), EndsWith("\nB is 8% slower and its error is 30% smaller."));
  EXPECT_THAT(tableFor(scaled(0.5, 1.1)), EndsWith("\nB is 100% faster and its error is 10% larger."));
  EXPECT_THAT(tableFor(scaled(1.01, 1.002)),
              EndsWith("\nB is as fast, within noise, and its error is the same."));
  EXPECT_THAT(presentComparison(std::vector{scaled(1, 1), scaled(1, 1), scaled(2, 1)}).table,
              HasSubstr("\nC is 100% slower"));
}

TEST(Comparison, MarksNoiseAndAChangedRecommendation) {
  BenchReport second = scaled(1.01, 1);
  second.measurements[0].rating.microseconds = 300;
  EXPECT_THAT(tableFor(second), testing::AllOf(HasSubstr("1.500 "), HasSubstr("1.010~"),
                                               HasSubstr("cufft 5000K -> cufft 5184K")));
  EXPECT_THAT(tableFor(scaled(2, 1)), Not(HasSubstr("->")));
}

TEST(Comparison, SaysLoudlyWhenResiduesDiffer) {
  BenchReport second = scaled(0.5, 1);
  second.measurements[1].res64 = 0;
  const ComparisonOutput output = presentComparison(std::vector{scaled(1, 1), second});
  EXPECT_FALSE(output.residuesAgree);
  EXPECT_THAT(output.table, HasSubstr("RESIDUES DIFFER at 1 of 2"));
}

TEST(Comparison, NeedsTheSameLengthAndExponentOnBothSides) {
  BenchReport second = scaled(1, 1);
  for (Measurement& measurement : second.measurements) ++measurement.exponent;
  EXPECT_THROW(tableFor(second), InputError);
}

TEST(Comparison, KeepsAReportsTextAsText) {
  BenchReport second = scaled(1, 1);
  second.build.card = "</text><script>&'\x1b[2J\n\xef\xbf\xbf";
  const ComparisonOutput output =
      presentComparison(std::vector{scaled(1, 1), parseReport(formatReport(second), "b", builtInFamilies())});
  EXPECT_THAT(output.chart, HasSubstr("&#60;/text&#62;&#60;script&#62;&#38;&#39;?[2J??"
                                      "</text>"));
  EXPECT_THAT(output.table, Not(HasSubstr("\x1b")));
}

TEST(Chart, AKeyWithManyEnginesAndReportsStaysOnThePage) {
  const std::vector<ChartSeries> series(21, {.name = "key", .points = {}});
  const std::string chart = drawChart({}, {{"x", "y", series}});
  const std::regex key("<text x='([0-9]+)[.]0' y='([0-9]+)[.]0' >key<");
  std::set<std::pair<int, int>> places;
  for (std::sregex_iterator found(chart.begin(), chart.end(), key), end; found != end; ++found)
    places.emplace(std::stoi((*found)[1]), std::stoi((*found)[2]));
  ASSERT_EQ(places.size(), series.size());
  EXPECT_LT(places.rbegin()->first, 900);
}

TEST(BenchReport, RefusesWhatIsNotOneAndNamesTheCause) {
  const std::string good = formatReport(scaled(1, 1));
  const auto refuses = [&](const std::string& from, const std::string& to, const char* cause) {
    std::string text = good;
    text.replace(text.find(from), from.size(), to);
    EXPECT_THAT([&] { parseReport(text, "b.json", builtInFamilies()); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses("{", "", "b.json is not a report");
  refuses("cufftbench 1", "cufftbench 2", "its format");
  refuses("200.0", "0", "us-per-iteration");
  refuses("\"card\":", "\"cart\":", "card");
  refuses("0000000000001388", "xyz", "res64");
  refuses("0.005", std::string(100000, '['), "nested");
}

}  // namespace
}  // namespace culehmer
