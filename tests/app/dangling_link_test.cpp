// Apart from the other local troubles, since MinGW cannot make a symbolic link.
#include <gmock/gmock.h>

#include <filesystem>

#include "support/program.h"

namespace culehmer::test {
namespace {

TEST(DanglingLink, InPlaceOfTheProofFolderHoldsUpNothing) {
  const Folder folder;
  std::filesystem::create_directory_symlink(folder / "gone/away", folder / "proof");
  folder.write("worktodo.txt", "PRP=1,2,1277,-1\nTest=1277\n");
  const Ending ending = runProgram(folder, "--proof-power 3");
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.errors, testing::HasSubstr("the proof waits in proof-held"));
  EXPECT_THAT(folder.lines("results.txt"), testing::SizeIs(2));
  EXPECT_EQ(runProgram(folder, "").status, 0);
}

}  // namespace
}  // namespace culehmer::test
