#include "work/added_work.h"

#include <gmock/gmock.h>

#include <map>

#include "common/errors.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using Files = std::map<std::string, std::string>;

std::string afterTakingIn(const Files& files) {
  const Folder folder;
  for (const auto& [name, bytes] : files) folder.write(name, bytes);
  EXPECT_TRUE(hasAddedWork(folder / "w.txt"));
  EXPECT_TRUE(takeInAddedWork(folder / "w.txt", {}));
  EXPECT_THAT(folder.names(), ElementsAre("w.txt"));
  return folder.read("w.txt");
}

TEST(AddedWork, GoesOnLinesOfItsOwnWhateverTheEncodings) {
  EXPECT_EQ(afterTakingIn({{"w.add", "b"}}), "b\n");
  EXPECT_EQ(afterTakingIn({{"w.txt", "a"},
                           {"w.add",
                            "\xEF\xBB\xBF"
                            "b\r\nc"}}),
            "a\nb\nc\n");
  EXPECT_EQ(afterTakingIn({{"w.txt", "\xE9\r\n"}, {"w.add", utf16("b\n")}}), "\xE9\r\nb\r\n");
  EXPECT_EQ(afterTakingIn({{"w.txt", utf16("a\r\n")}, {"w.add", "b\n"}}), "a\r\nb\r\n");
}

// The work file already ends in the added line, so its contents cannot say how far things had got.
TEST(AddedWork, IsTakenInOnceWhereverAKillCame) {
  for (const Files& files :
       std::vector<Files>{{{"w.txt", "b\n"}, {"w.add", "b\n"}, {"w.txt.merged", ""}},
                          {{"w.txt", "b\n"}, {"w.txt.adding", "b\n"}, {"w.txt.merged", ""}},
                          {{"w.txt", "b\n"}, {"w.txt.adding", "b\n"}, {"w.txt.merged", "b\nb"}},
                          {{"w.txt", "b\nb\n"}, {"w.txt.adding", "b\n"}},
                          {{"w.txt.adding", "b\n"}, {"w.txt.merged", ""}, {"w.add", "b\n"}}}) {
    EXPECT_EQ(afterTakingIn(files), "b\nb\n");
  }
}

TEST(AddedWork, CanBeFoundOnItsWay) {
  const Folder folder;
  folder.write("w.txt.adding", "b\n");
  EXPECT_EQ(fileOfLinesOnTheirWay(folder / "w.txt"), "");  // they have arrived
  folder.write("w.txt.merged", "");
  EXPECT_EQ(fileOfLinesOnTheirWay(folder / "w.txt"), folder / "w.txt.adding");
}

TEST(AddedWork, StaysWhereItIsIfItIsLockedOrWouldSpoilTheWorkFile) {
  const Folder folder;
  folder.write("w.txt", "a\n");
  folder.write("w.add", std::string("\xFF\xFE\0\0b\0\0\0", 8));  // UTF-32
  EXPECT_THROW(static_cast<void>(takeInAddedWork(folder / "w.txt", {})), InputError);
  folder.write("w.add.lck", "");
  EXPECT_FALSE(takeInAddedWork(folder / "w.txt", {}));
  EXPECT_TRUE(takeInAddedWork(folder / "w.add", {}));  // a work file of that name is not added to itself
  EXPECT_THAT(folder.names(), ElementsAre("w.add", "w.add.lck", "w.txt"));
  EXPECT_EQ(folder.read("w.txt"), "a\n");
}

}  // namespace
}  // namespace culehmer::test
