#include "app/ui/output_format.h"

#include <gmock/gmock.h>

#include <sstream>

#include "app/ui/screen.h"
#include "common/identity.h"
#include "common/text.h"

namespace culehmer {
namespace {

Report sampleReport() {
  Report report{.progress = {.exponent = 57885161,
                             .iteration = 10000,
                             .lastIteration = 57885159,
                             .shift = 1234,
                             .res64 = 0x76c27556683cd84d,
                             .engine = "fused",
                             .length = 3136 << 10,
                             .roundOff = {.max = 0.25, .products = 10000},
                             .interval = Seconds(53.9926)},
                .error = 0.28516,
                .timeLeft = Seconds(312473)};
  std::tm& time = report.localTime;
  std::tie(time.tm_year, time.tm_mon, time.tm_mday, time.tm_wday) = std::tuple(126, 11, 5, 6);
  std::tie(time.tm_hour, time.tm_min, time.tm_sec) = std::tuple(7, 8, 9);
  return report;
}

// What the screen shows for a run of reports, each of 10000 iterations.
std::string shown(const OutputSettings& output,
                  const std::vector<std::pair<double, double>>& errorsAndSeconds) {
  std::ostringstream text;
  Console console(text, text);
  Settings settings;
  settings.output = output;
  Screen screen(settings, console);
  Progress progress{.lastIteration = 100'000};
  for (const auto& [error, seconds] : errorsAndSeconds) {
    progress.iteration += 10'000;
    progress.roundOff = {.max = error, .products = 10'000};
    progress.interval = Seconds(seconds);
    screen.report(progress);
  }
  return text.str();
}

TEST(OutputFormat, OnceThereIsAFaultEachLineHasTheCountAndEachNewCountItsMeaning) {
  std::ostringstream text;
  Console console(text, text);
  Screen screen(Settings(), console);
  Report report = sampleReport();
  for (const std::uint32_t faults : {0U, 1U, 1U, 2U}) {
    report.progress.errors.checksum = faults;
    screen.report(report.progress);
  }
  EXPECT_THAT(split(text.str(), '\n'),
              testing::ElementsAre(testing::EndsWith("%"), testing::EndsWith("%, faults = 1"),
                                   testing::StartsWith("Each fault was caught"),
                                   testing::EndsWith("%, faults = 1"), testing::EndsWith("%, faults = 2"),
                                   testing::StartsWith("Each fault was caught"), ""));
  EXPECT_EQ(customLine("%E", report), " 2");
}

TEST(OutputFormat, TheClassicLineIsCudaLucass) {
  EXPECT_EQ(classicLine(sampleReport()),
            "Iteration 10000 / 57885161, 0x76c27556683cd84d, 3136K, " + std::string(kNameAndVersion) +
                ", error = 0.28516, real: 0:53, 5.3993 ms/iter, ETA: 86:47:53,  0.02%");
}

TEST(OutputFormat, TheShippedFormatLinesUpWithItsHeader) {
  const std::string header =
      "|   Date     Time    |   Test Num     Iter        Residue        |    FFT   Error     ms/It     Time  "
      "|"
      "       ETA      Done   |";
  const std::string line =
      customLine("|  %M %D  %h%m%s  | %P %i  %r  | %f  %x5 %q4 %c2s  | %T%d2%%  |", sampleReport());
  EXPECT_EQ(line,
            "|  Dec 05  07:08:09  |  M57885161     10000  0x76c27556683cd84d  |  3136K  0.28516   5.3992   "
            "53.99s  |"
            "   3:14:47:53   0.01%  |");
  EXPECT_EQ(line.size(), header.size());
}

TEST(OutputFormat, FillsInTheRarerCodes) {
  const Report report = sampleReport();
  EXPECT_EQ(customLine("%a %y|%p|%F|%o|%R|%C", report),
            "Sat 26| 57885161| 3211264|     1234|0x76C27556683CD84D|        0:53");
  EXPECT_EQ(customLine("%Q0|%x1|%x9|%xx|", report), " 185|0.2|0.28516|0.28516|");
  EXPECT_EQ(customLine("%N", report), kNameAndVersion);
  EXPECT_EQ(customLine("{}%?a%", report), "{}a");
  EXPECT_EQ(customLine("%x", report), "0.28516");
}

TEST(OutputFormat, AResumedTestNamesItsNextIteration) {
  EXPECT_EQ(startLine(sampleReport().progress),
            "Continuing M57885161 @ iteration 10001 with fft length 3136K,  0.02% done, fused engine");
}

TEST(Screen, RepeatsTheHeaderAsAsked) {
  const std::vector<std::pair<double, double>> three(3, {0, 1});
  EXPECT_EQ(shown({3, "H", "."}, three), "H\n.\n.\nH\n.\n");
  EXPECT_EQ(shown({1, "H", "."}, three), "H\n.\nH\n.\nH\n.\n");
  EXPECT_EQ(shown({-1, "H", "."}, three), ".\n.\n.\n");
  EXPECT_THAT(shown({0, "H", "."}, three), ::testing::StartsWith("Iteration 10000"));
}

TEST(Screen, LetsTheErrorFadeAndAveragesTheTimeLeft) {
  EXPECT_EQ(shown({-1, "", "%x3%T"}, {{0.2, 10.01}, {0.1, 30}, {0.3, 20}}),
            "0.200        1:30\n0.170        2:40\n0.300        2:20\n");
}

}  // namespace
}  // namespace culehmer
