// Real processes, from the moment at which the first has lost its card and become a parent.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "support/program.h"

namespace culehmer::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

void awaitInLog(const Folder& folder, std::string_view words) {
  while (!exists(folder / "culehmer.log") || folder.read("culehmer.log").find(words) == std::string::npos)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

TEST(LostCard, TheNewWorkerTakesKeysAndSavesWhenItsParentIsKilled) {
  const Folder folder;
  Program program(folder, "--role=parent 756839 -k -x 10", {.terminal = true});
  ASSERT_TRUE(program.lineWith(" / 756839"));
  program.type("z");
  ASSERT_TRUE(program.lineWith(" -- "));
  program.signal(SIGKILL);
  EXPECT_THAT(program.wait().output, HasSubstr("Stopped"));  // it reads until the worker is gone
  EXPECT_THAT(folder.names(), ElementsAre("c756839", "culehmer.log"));
  EXPECT_TRUE(program.terminalEchoes());
}

TEST(LostCard, ACardThatStaysAwayIsWaitedForAndTheCpuIsNotUsed) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=86243\n");
  Program program(folder, "--role=parent --engine auto -d 99");
  awaitInLog(folder, "attempt 2 of 5");
  program.signal(SIGTERM);
  const Ending ending = program.wait();
  EXPECT_EQ(ending.status, 0);
  EXPECT_EQ(ending.output, "");
  EXPECT_THAT(ending.errors, AllOf(HasSubstr("in 2 s"), HasSubstr("in 10 s")));
}

}  // namespace
}  // namespace culehmer::test
