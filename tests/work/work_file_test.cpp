#include "work/work_file.h"

#include <gmock/gmock.h>

#include "common/errors.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class WorkFileTest : public ::testing::Test {
 protected:
  [[nodiscard]] std::vector<std::uint64_t> exponents() const {
    std::vector<std::uint64_t> all;
    file.forEachLine([&](const TextLine& /*line*/, const WorkLine& work) {
      if (const auto* assignment = std::get_if<Assignment>(&work)) all.push_back(assignment->exponent);
      return true;
    });
    return all;
  }

  // `before` holds 11, 13 and 17.
  void expectRemoval(const std::string& before, std::uint64_t exponent, const std::string& after) const {
    folder.write("work", before);
    EXPECT_THAT(exponents(), ElementsAre(11, 13, 17));
    file.remove({.exponent = exponent});
    EXPECT_EQ(folder.read("work"), after);
    EXPECT_THAT(folder.names(), ElementsAre("work"));
  }

  void expectRefusal(const std::string& cause) const {
    EXPECT_THAT([&] { static_cast<void>(exponents()); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }

  Folder folder;
  WorkFile file{folder / "work"};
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

TEST_F(WorkFileTest, TellsTwoAssignmentsOfOneExponentApart) {
  folder.write("work", "Test=AA,13\nTest=BB,13\nTest=BB,13\n");
  file.remove({.exponent = 13, .id = "bb"});
  EXPECT_EQ(folder.read("work"), "Test=AA,13\nTest=BB,13\n");
}

TEST_F(WorkFileTest, KeepsLinksAndPermissions) {
  namespace fs = std::filesystem;
  folder.write("real", "Test=11\nTest=13\n");
  fs::permissions(folder / "real", fs::perms::owner_read | fs::perms::owner_write);
  std::error_code error;
  fs::create_symlink("real", folder / "work", error);
  if (error) GTEST_SKIP() << "this system makes no links: " << error.message();
  file.remove({.exponent = 11});
  EXPECT_TRUE(fs::is_symlink(folder / "work"));
  EXPECT_EQ(folder.read("real"), "Test=13\n");
  EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(WorkFileTest, RefusesWhatIsMissingOrBeyondTheLimits) {
  expectRefusal("a line such as Test=");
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
