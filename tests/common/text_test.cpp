#include "common/text.h"

#include <gtest/gtest.h>

#include <array>

namespace culehmer {
namespace {

TEST(Words, AWholeNumberIsDigitsThatFit) {
  EXPECT_EQ(wholeNumber("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", "18446744073709551616", "-1", "+1", "1 ", "1e3", "0x10"}) {
    EXPECT_EQ(wholeNumber(text), std::nullopt) << text;
  }
}

TEST(Words, AQuoteIsOneShortLine) {
  EXPECT_EQ(inQuotes("a\nb\x1b"), R"("a\x0ab\x1b")");
  EXPECT_EQ(inQuotes(std::string(5000, 'x')), '"' + std::string(80, 'x') + "...\"");
}

TEST(Words, ControlCharactersAreSpeltOutAndLettersAreNot) {
  EXPECT_EQ(printable("a\x1b[2J\r\x7f\xC2\x9B"), R"(a\x1b[2J\x0d\x7f\u009b)");
  EXPECT_EQ(printable("caf\xC3\xA9\t\xC2\xA3"), "caf\xC3\xA9\t\xC2\xA3");
}

TEST(Words, TheNearestNameForgivesSlipsAndCase) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"WorkFile", "ResultsFile", "Polite", "PoliteValue"});
  EXPECT_EQ(nearestName("RESULTFILE", kNames), "ResultsFile");
  EXPECT_EQ(nearestName("politevalu", kNames), "PoliteValue");
  EXPECT_EQ(nearestName("Wrokfile", kNames), "WorkFile");
}

}  // namespace
}  // namespace culehmer
