// The text of the display. tests/unattended/terminal_test.py watches it on a terminal.
#include <gmock/gmock.h>

#include <algorithm>

#include "app/ui/display_lines.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

RunningTests testsOnOneCard(std::uint64_t count) {
  RunningTests tests;
  for (std::uint64_t i = 0; i < count; ++i) {
    tests[136279841 + i] = {.worktype = "PRP-3",
                            .iteration = 5'000'000,
                            .iterations = 10'000'000,
                            .perIteration = Seconds(0.000125),
                            .roundOff = 0.25,
                            .faults = 1,
                            .card = "NVIDIA H200",
                            .pciAddress = "0000:65:00.0",
                            .readings = {64, 1755, 612.4}};
  }
  return tests;
}

std::vector<std::string> textOf(const std::vector<platform::TerminalLine>& lines) {
  std::vector<std::string> texts;
  for (const platform::TerminalLine& line : lines) {
    texts.emplace_back();
    for (const platform::Piece& piece : line) texts.back() += piece.text;
  }
  return texts;
}

std::vector<std::string> plainLines(const RunningTests& tests, std::size_t columns, std::size_t rows = 24) {
  return textOf(displayLines(tests, false, {.view = {.columns = columns, .rows = rows}}, 0));
}

TEST(Display, ShowsATestUnderItsCardIn80Columns) {
  EXPECT_THAT(plainLines(testsOnOneCard(1), 80),
              ElementsAre("NVIDIA H200 at 0000:65:00.0   64 C   1755 MHz   612 W",
                          "M136279841 PRP-3  " + std::string(26, '#') + std::string(27, '-') + "  50.00%",
                          "  0.1250 ms/iter   round-off 0.250   1 fault     ends in 10 min"));
}

TEST(Display, GivesATestOneRowWhereItIsWideOrShortOfRows) {
  EXPECT_EQ(plainLines(testsOnOneCard(6), 80).size(), 13U);
  EXPECT_THAT(plainLines(testsOnOneCard(6), 200),
              AllOf(testing::SizeIs(7), Contains(HasSubstr("%  0.1250 ms/iter"))));
  EXPECT_THAT(plainLines(testsOnOneCard(16), 80),
              AllOf(testing::SizeIs(17), Contains(HasSubstr("%  ends in 10 min"))));
  EXPECT_THAT(plainLines(testsOnOneCard(40), 80).back(), HasSubstr("--status"));
}

TEST(Display, FitsAnyWindow) {
  const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
  for (const std::size_t columns : {1, 2, 19, 40, 80, 139, 140, 500}) {
    for (const std::size_t rows : {1, 2, 3, 9, 60}) {
      const auto lines = textOf(displayLines(testsOnOneCard(6), true, {.view = {columns, rows, true}}, 0));
      EXPECT_LT(lines.size(), rows);
      for (const std::string& line : lines)
        EXPECT_LT(static_cast<std::size_t>(std::ranges::count_if(line, startsCharacter)), columns);
    }
  }
}

TEST(Display, GivesADateForALongTestAndCountsTheStagesToCome) {
  RunningTests tests = testsOnOneCard(1);
  RunningNote& note = tests.begin()->second;
  note.prelude = "P-1";
  note.stage = 1;
  note.iterationsAfter = 2'000'000'000;
  EXPECT_THAT(plainLines(tests, 140).back(), AllOf(HasSubstr("M136279841 P-1 stage 1"), HasSubstr(" Jan ")));
  note.iteration = note.iterations;
  EXPECT_THAT(plainLines(tests, 140).back(), AllOf(HasSubstr("100.00%"), HasSubstr("finishing")));
}

TEST(Display, TheTextOfANoteStaysText) {
  RunningTests tests = testsOnOneCard(1);
  tests.begin()->second.card = "\x1b[2J";
  EXPECT_THAT(plainLines(tests, 80), Each(Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace culehmer::test
