#include "run/queue/work_queue.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::Field;
using ::testing::VariantWith;
using enum Idleness::Cause;

auto isIdle(Idleness::Cause cause, const std::string& words) {
  return VariantWith<Idleness>(AllOf(Field(&Idleness::cause, cause), Field(&Idleness::words, words)));
}

// Claims are made in the current folder.
class WorkQueueTest : public ::testing::Test {
 protected:
  std::uint64_t nextExponent() {
    const auto next = queue.next();
    const auto* const work = std::get_if<ClaimedWork>(&next);
    if (work == nullptr) return 0;
    line = work->line;
    return work->assignment.exponent;
  }

  Folder folder;
  InFolder inFolder{folder};
  TextLine line;
  std::size_t linesLookedAt = 0;
  std::size_t stopAfter = SIZE_MAX;
  WorkSettings settings = [] {
    WorkSettings waiting;
    waiting.workFile = "work";
    waiting.waitsForWork = true;
    return waiting;
  }();
  ResultsIndex results{"results", textVerdictsOf(builtInKinds())};
  WorkQueue queue{settings, results, {.stopRequested = [this] { return ++linesLookedAt > stopAfter; }}};
};

TEST_F(WorkQueueTest, CertificationsComeFirst) {
  folder.write("work", "Test=11 # not a cert\nCERT=1,2,13,-1,5\nCert=1,2,17,-1,5\n");
  folder.write("M13.cert", std::string("\3\0", 2));
  folder.write("M17.cert", std::string("\3\0\0", 3));
  for (const std::uint64_t exponent : {13, 17, 11}) {
    EXPECT_EQ(nextExponent(), exponent);
    queue.passOver(line, {Standing::State::kUnreadable, "later"});
  }
  EXPECT_THAT(queue.next(), isIdle(kNoWork, "3 work lines are left"));
  queue.tryAgain();
  EXPECT_EQ(nextExponent(), 13U);
}

TEST_F(WorkQueueTest, LinesThatCannotRunAreEachLookedAtOnlyAFewTimes) {
  constexpr std::size_t kLines = 300;
  std::string lines;
  for (std::size_t i = 1; i <= kLines; ++i) lines += "Test=11," + std::to_string(i) + "K\n";
  folder.write("work", lines);
  while (nextExponent() != 0) queue.passOver(line, {Standing::State::kRefused, "unfit"});
  EXPECT_LT(linesLookedAt, 6 * kLines);
  EXPECT_THAT(queue.next(), isIdle(kNoWork, "300 work lines are left"));
}

TEST_F(WorkQueueTest, NeverGivesALineThatHasGoneSinceTheFileWasRead) {
  folder.write("work", "Test=11\nTest=13\nTest=17\n");
  ASSERT_EQ(nextExponent(), 11U);
  queue.passOver(line, {Standing::State::kRefused, "unfit"});
  folder.write("work", "Test=11\nTest=17\nTest=19\n");
  EXPECT_EQ(nextExponent(), 17U);
}

TEST_F(WorkQueueTest, AllAnsweredLinesGoInOneLook) {
  constexpr std::size_t kLines = 300;
  std::string lines;
  std::string answers;
  for (std::size_t i = 0; i < kLines; ++i) {
    lines += fmt::format("Test={:A>32},11\n", i);
    answers += fmt::format("M( 11 )C, AID: {:A>32}\n", i);
  }
  folder.write("work", lines + "Test=13\n" + lines);
  folder.write("results", answers);
  EXPECT_EQ(nextExponent(), 13U);
  EXPECT_EQ(folder.read("work"), "Test=13\n");
  EXPECT_LT(linesLookedAt, 20U);
}

TEST_F(WorkQueueTest, ALineThatRunsHereIsTakenEvenIfItsClaimHasGone) {
  folder.write("work", "Test=11\n");
  EXPECT_THAT(queue.next({11}), isIdle(kAllTaken, ""));
}

TEST_F(WorkQueueTest, AStopIsHeardInTheMiddleOfTheFile) {
  folder.write("work", std::string(10'000, '\n') + "Test=11\n");
  stopAfter = 10;
  EXPECT_THROW(queue.next(), Interrupted);
  EXPECT_LT(linesLookedAt, 20U);
}

}  // namespace
}  // namespace culehmer::test
