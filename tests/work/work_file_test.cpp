#include "work/work_file.h"

#include <gmock/gmock.h>

#include "common/errors.h"
#include "kinds/kind.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class WorkFileTest : public ::testing::Test {
 protected:
  [[nodiscard]] WorkFile read() const { return {folder / "work", grammarOf(builtInKinds())}; }

  [[nodiscard]] std::vector<std::uint64_t> exponents() const {
    const WorkFile file = read();
    std::vector<std::uint64_t> all;
    for (LineReader reader = file.lines(); const auto line = reader.next();) {
      const WorkLine work = parseWorkLine(*line, grammarOf(builtInKinds()));
      if (const auto* assignment = std::get_if<Assignment>(&work)) all.push_back(assignment->exponent);
    }
    return all;
  }

  [[nodiscard]] TextLine lineOf(std::uint64_t exponent) const {
    return read().linesLike({.exponent = exponent, .worktype = "LL"}).at(0).line;
  }

  // `before` holds 11, 13 and 17.
  void expectRemoval(const std::string& before, std::uint64_t exponent, const std::string& after) const {
    folder.write("work", before);
    EXPECT_THAT(exponents(), ElementsAre(11, 13, 17));
    read().remove(std::vector{lineOf(exponent)});
    EXPECT_EQ(folder.read("work"), after);
    EXPECT_THAT(folder.names(), ElementsAre("work"));
  }

  void expectRefusal(const std::string& cause) const {
    EXPECT_THAT([&] { static_cast<void>(exponents()); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }

  Folder folder;
};

TEST_F(WorkFileTest, RemovesOneLineAndKeepsEveryOtherByte) {
  expectRemoval("Test=11\n\n# caf\xE9 13\nFactor=13,1,2\nTest=13\nTest=17\n", 13,
                "Test=11\n\n# caf\xE9 13\nFactor=13,1,2\nTest=17\n");
  expectRemoval("Test=11\r\nTest=13\rTest=17\n", 13, "Test=11\r\nTest=17\n");
  expectRemoval("Test=11\r\nTest=13\r\nTest=17", 17, "Test=11\r\nTest=13\r\n");
  expectRemoval("\xEF\xBB\xBFTest=11\nTest=13\nTest=17\n", 11, "\xEF\xBB\xBFTest=13\nTest=17\n");
}

TEST_F(WorkFileTest, KeepsUtf16AsItIs) {
  const std::string before = "Test=11\r\nTest=13\r\nTest=17\r\n";
  const std::string after = "Test=13\r\nTest=17\r\n";
  for (const bool bigEndian : {false, true}) {
    expectRemoval(utf16(before, bigEndian), 11, utf16(after, bigEndian));
    expectRemoval(utf16(before, bigEndian).substr(2), 11, utf16(after, bigEndian).substr(2));
  }
}

TEST_F(WorkFileTest, Utf16BecomesUtf8) {
  const std::string bytes("\xFF\xFE\xE9\x00\xAC\x20\x3D\xD8\x00\xDE", 10);
  EXPECT_EQ(LineReader(bytes, "").next().value_or(TextLine()).text, "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80");
}

TEST_F(WorkFileTest, RewritesALineInItsPlace) {
  for (const std::string& before :
       {std::string("Test=11\r\nTest=13\r\nTest=17\r\n"), utf16("Test=11\r\nTest=13\r\nTest=17\r\n")}) {
    folder.write("work", before);
    read().rewrite(lineOf(13), "Test=13,60,1");
    EXPECT_EQ(folder.read("work"), "Test=11\r\nTest=13,60,1\r\nTest=17\r\n");
  }
}

TEST_F(WorkFileTest, KeepsLinksAndPermissions) {
  namespace fs = std::filesystem;
  folder.write("real", "Test=11\nTest=13\n");
  fs::permissions(folder / "real", fs::perms::owner_read | fs::perms::owner_write);
  std::error_code error;
  fs::create_symlink("real", folder / "work", error);
  if (error) GTEST_SKIP() << "this system makes no links: " << error.message();
  read().remove(std::vector{lineOf(11)});
  EXPECT_TRUE(fs::is_symlink(folder / "work"));
  EXPECT_EQ(folder.read("real"), "Test=13\n");
  EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(WorkFileTest, RefusesWhatIsMissingOrBeyondTheLimits) {
  EXPECT_THAT([&] { refuseMissingWorkFile(folder / "work"); },
              ThrowsMessage<InputError>(HasSubstr("a line such as Test=")));
  folder.write("work", std::string("\xFF\xFE\0\0T\0\0\0", 8));
  expectRefusal("is in UTF-32");
  resize_file(folder / "work", kLargestTextFile + 1);
  expectRefusal("the limit is 67108864");
  remove(folder / "work");
  create_directory(folder / "work");
  expectRefusal("not a plain file");
}

}  // namespace
}  // namespace culehmer::test
