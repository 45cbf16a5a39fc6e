#include "work/locks.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>
#include <vector>

#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::optional<Hold> claim(const Folder& folder, std::uint64_t exponent) {
  return tryToClaim(folder.path(), exponent, [](const std::string& line) { ADD_FAILURE() << line; });
}

TEST(Locks, AClaimIsOneWorkersUntilItLetsGo) {
  const Folder folder;
  folder.write("M11.claim", "");  // as a power cut leaves it
  std::optional<Hold> first = claim(folder, 11);
  EXPECT_TRUE(first);
  EXPECT_FALSE(claim(folder, 11));
  EXPECT_TRUE(claim(folder, 13));
  first.reset();
  EXPECT_THAT(folder.names(), IsEmpty());
  EXPECT_TRUE(claim(folder, 11));
}

TEST(Locks, AClaimThatCannotBeMadeIsNoClaim) {
  const Folder folder;
  EXPECT_THROW(tryToClaim(folder / "takes no files", 11), std::system_error);
}

TEST(Locks, AnotherProgramsLockIsAnnouncedAndWaitedFor) {
  const Folder folder;
  folder.write("work.lck", "");
  std::vector<std::string> warnings;
  const Warn hearAndLetGo = [&](const std::string& line) {
    warnings.push_back(line);
    EXPECT_TRUE(remove(folder / "work.lck"));
  };
  const Hold lock = lockFile(folder / "work", {.warn = hearAndLetGo});
  EXPECT_TRUE(lock);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("waiting for the lock")));
  EXPECT_THAT(folder.names(), ElementsAre("work.lck"));
}

TEST(Locks, OnlyOneAtATimeHasALock) {
  const Folder folder;
  std::atomic<int> inside = 0;
  std::vector<std::jthread> threads(4);
  for (auto& thread : threads) {
    thread = std::jthread([&] {
      for (int turn = 0; turn < 200; ++turn) {
        const Hold lock = lockFile(folder / "work", {});
        EXPECT_EQ(++inside, 1);
        std::this_thread::yield();
        --inside;
      }
    });
  }
  for (auto& thread : threads) thread.join();
  EXPECT_THAT(folder.names(), IsEmpty());
}

}  // namespace
}  // namespace culehmer::test
