#include "work/work_queue.h"

#include <gmock/gmock.h>

#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::VariantWith;

// Claims are made in the current folder.
class WorkQueueTest : public ::testing::Test {
 protected:
  void SetUp() override { current_path(folder.path()); }
  void TearDown() override { current_path(before); }

  std::uint64_t nextExponent() {
    const auto next = queue.next();
    const auto* const work = std::get_if<ClaimedWork>(&next);
    if (work == nullptr) return 0;
    line = work->line;
    return work->assignment.exponent;
  }

  std::filesystem::path before = std::filesystem::current_path();
  Folder folder;
  TextLine line;
  std::size_t linesLookedAt = 0;
  std::size_t stopAfter = SIZE_MAX;
  WorkQueue queue{"work",
                  true,
                  {.stopRequested = [this] { return ++linesLookedAt > stopAfter; }},
                  [](const Assignment& /*ready*/) {}};
};

TEST_F(WorkQueueTest, CertificationsComeFirst) {
  folder.write("work", "Test=11 # not a cert\nCERT=1,2,13,-1,5\nCert=1,2,17,-1,5\n");
  for (const std::uint64_t exponent : {13, 17, 11}) {
    EXPECT_EQ(nextExponent(), exponent);
    queue.putOff(line, {"later"});
  }
  EXPECT_THAT(queue.next(), VariantWith<Idleness>(Idleness::kNoWork));
  queue.tryAgain();
  EXPECT_EQ(nextExponent(), 13U);
}

TEST_F(WorkQueueTest, LinesThatCannotRunAreEachLookedAtOnlyAFewTimes) {
  constexpr std::size_t kLines = 300;
  std::string lines;
  for (std::size_t i = 1; i <= kLines; ++i) lines += "Test=11," + std::to_string(i) + "K\n";
  folder.write("work", lines);
  while (nextExponent() != 0) queue.passOver(line, {"unfit"});
  EXPECT_EQ(queue.linesLeft(), kLines);
  EXPECT_LT(linesLookedAt, 6 * kLines);
}

TEST_F(WorkQueueTest, NeverGivesALineThatHasGoneSinceTheFileWasRead) {
  folder.write("work", "Test=11\nTest=13\nTest=17\n");
  ASSERT_EQ(nextExponent(), 11U);
  queue.passOver(line, {"unfit"});
  folder.write("work", "Test=11\nTest=17\nTest=19\n");
  EXPECT_EQ(nextExponent(), 17U);
}

TEST_F(WorkQueueTest, AStopIsHeardInTheMiddleOfTheFile) {
  folder.write("work", std::string(10'000, '\n') + "Test=11\n");
  stopAfter = 10;
  EXPECT_THAT(queue.next(), VariantWith<Idleness>(Idleness::kStopped));
  EXPECT_LT(linesLookedAt, 20U);
}

}  // namespace
}  // namespace culehmer::test
