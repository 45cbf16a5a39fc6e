// OnEvent, with the commands of a POSIX shell.
#include "app/events/events.h"

#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "run/outbox/hand_in.h"
#include "run/status/folder_marks.h"
#include "support/program.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class OnEvent : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("culehmer.ini", "OnEvent = \"cat\" >> events; true # it is the shell's\n");
  }

  [[nodiscard]] std::vector<std::string> heard(const std::string& member) const {
    std::vector<std::string> values;
    for (const std::string& line : folder.lines("events"))
      values.push_back(nlohmann::json::parse(line).value(member, ""));
    return values;
  }

  Folder folder;
};

TEST_F(OnEvent, GetsEachEventInOrderAndAsData) {
  folder.write("worktodo.txt", "Test=11\nTest=127\n");
  const std::string label = "$(touch${IFS}run);`id`'\"";
  ASSERT_EQ(runProgram(folder, "--label " + label).status, 0);
  EXPECT_THAT(heard("event"), ElementsAre("result", "result", "prime", "queue-empty"));
  EXPECT_THAT(heard("message"),
              ElementsAre("M11 is not prime", "M127 is prime", "M127 is prime", HasSubstr("no more work")));
  EXPECT_THAT(heard("label"), testing::Each(label));
  EXPECT_EQ(heard("result").front(), folder.lines("results.txt").front());
  EXPECT_FALSE(exists(folder / "run"));
}

TEST_F(OnEvent, HearsOfAnEmptyQueueOnceForEachTimeThatItRunsDry) {
  Program program(folder, "--wait");
  ASSERT_TRUE(program.lineWith("Waiting for more"));
  folder.write("new", "Test=11\n");
  rename(folder / "new", folder / "worktodo.add");
  ASSERT_TRUE(program.lineWith("Summary: 1 result "));
  program.signal(SIGTERM);
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_THAT(heard("event"), ElementsAre("queue-empty", "result", "queue-empty"));
}

TEST_F(OnEvent, HearsOfALostCardAndOfAFailureThatEndsTheWorker) {
  folder.write("worktodo.txt", "Test=86243\n");
  runProgram(folder, "--role=restarted --engine auto -d 99");
  Program program(folder, "756839 -x 10", {.largestFile = 10'000});
  ASSERT_TRUE(program.lineWith("Iteration 20 "));
  program.signal(SIGTERM);
  EXPECT_EQ(program.wait().status, 1);
  EXPECT_THAT(heard("event"), ElementsAre("card-lost", "fault"));
  EXPECT_THAT(folder.lines("events"),
              ElementsAre(HasSubstr("\"given-up\":false"), HasSubstr("\"given-up\":true")));
}

TEST_F(OnEvent, HearsOfAFactorThatAnyKindReportsAndTheSummaryRepeatsIt) {
  FinishingNote note;
  note.assignment = {.exponent = 11, .worktype = "PRP-3"};
  note.resultLine = R"({"status":"F","factors":["23","89"]})";
  Settings settings;
  settings.onEvent = "cat >> '" + (folder / "events").string() + "'";
  std::ostringstream text;
  Console console(text, text);
  {
    Events events(settings, console);
    for (const Event& event : eventsOf(note, settings.kinds)) events.take(event);
  }
  EXPECT_THAT(heard("event"), ElementsAre("result", "factor"));
  EXPECT_THAT(folder.lines("events").back(), HasSubstr(R"("factors":["23","89"])"));
  EXPECT_THAT(text.str(), testing::EndsWith("*** M11 has the factors 23, 89 ***\n"));
}

TEST_F(OnEvent, ACommandThatFailsCostsOnlyAWarning) {
  folder.write("culehmer.ini", "OnEvent=echo noise; exit 3\n");
  const Ending ending = runProgram(folder, "11");
  EXPECT_EQ(ending.status, 0);
  EXPECT_EQ(ending.errors, "warning: OnEvent failed for the event result, with status 3\n");
  EXPECT_THAT(ending.output, testing::Not(HasSubstr("noise")));
  EXPECT_EQ(folder.lines("results.txt").size(), 1U);
}

TEST_F(OnEvent, ACommandThatHangsIsEndedAndHoldsUpTheEndOnlyOnce) {
  std::vector<std::string> warnings;
  {
    EventCommand command(
        "sleep 1000", [&](const std::string& line) { warnings.push_back(line); }, Seconds(0.3));
    for (int i = 0; i < 1000; ++i) command.runFor("fault", "{}");
  }
  EXPECT_THAT(warnings.front(), HasSubstr("took too long over the event fault"));
  EXPECT_THAT(warnings.back(), HasSubstr("no time was left"));
}

TEST(GivenUpMark, GoesWhenAWorkerUsesThatCardAgain) {
  const Folder folder;
  for (const char* const card : {"0", "0000:65:00.0"}) folder.write(givenUpMark(card).string(), "");
  ASSERT_EQ(runProgram(folder, "11").status, 0);
  EXPECT_FALSE(exists(folder.path() / givenUpMark("0")));
  EXPECT_THAT(runProgram(folder, "--status").output, HasSubstr("-card-0000-65-00-0.given-up"));
}

}  // namespace
}  // namespace culehmer::test
