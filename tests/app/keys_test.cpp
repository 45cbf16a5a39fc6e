#include "app/ui/keys.h"

#include <gmock/gmock.h>

#include <csignal>

#include "support/program.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

Settings after(std::string_view keys, Settings settings = {}) {
  for (const char key : keys) pressKey(key, settings);
  return settings;
}

TEST(Keys, IntervalsStepAlongOneTwoFive) {
  EXPECT_EQ(after("Y").pace.reportIterations, 20'000U);
  EXPECT_EQ(after("yy").pace.reportIterations, 2000U);
  EXPECT_EQ(after(std::string(50, 'y')).pace.reportIterations, 1U);
  EXPECT_EQ(after(std::string(50, 'Y')).pace.reportIterations, 5'000'000'000U);
  EXPECT_EQ(after("T").pace.checkpointTime, std::chrono::minutes(10));
  Settings counted;
  counted.pace.checkpointIterations = 300;
  EXPECT_EQ(after("t", counted).pace.checkpointIterations, 200U);
}

TEST(Keys, SettingsStayWithinTheirBounds) {
  EXPECT_EQ(after("OO").pace.politeIterations, 1U);
  EXPECT_EQ(after("OOo").pace.politeIterations, 100U);
  EXPECT_EQ(after("RRRRr").errorReset, 95U);
  EXPECT_EQ(after(std::string(50, 'r')).errorReset, 0U);
  EXPECT_EQ(after(std::string(50, 'I')).pace.roundOffLimit, 0.47);
  EXPECT_EQ(after(std::string(50, 'i')).pace.roundOffLimit, 0.2);
  EXPECT_EQ(after("fFFf").pace.extraLengths, 1U);
}

TEST(Keys, SwitchesToggle) {
  EXPECT_TRUE(after("p").pace.polite && after("s").pace.keepAllCheckpoints);
  EXPECT_FALSE(after("pp").pace.polite || after("ss").pace.keepAllCheckpoints);
}

TEST(Keys, EveryKeyOfCudaLucasGetsAnAnswer) {
  Settings settings;
  for (const char key : std::string_view("psbnmzxFfWwEeRrTtYyUuIiOoQq")) {
    EXPECT_NE(pressKey(key, settings), "") << key;
  }
  EXPECT_EQ(pressKey('\n', settings), "");
}

TEST(Keys, WorkInATerminalWithoutEnterAndLeaveItAsItWas) {
  const Folder folder;
  folder.write("culehmer.ini", "");
  Program program(folder, "-k 756839 -x 20", {.terminal = true});
  ASSERT_TRUE(program.lineWith("Iteration 20 "));
  EXPECT_FALSE(program.terminalEchoes());

  program.type("yz");
  EXPECT_EQ(program.lineWith(" -- "), " -- Y y  report interval: 10 iterations");
  EXPECT_TRUE(program.lineWith("T t  checkpoint interval: 5 minutes"));
  folder.write("culehmer.ini", "OutputHInterval=-1\nOutputString=now at%i");
  program.type("m");
  EXPECT_TRUE(program.lineWith("now at"));

  program.signal(SIGINT);
  const Ending ending = program.wait();
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.output, HasSubstr("Stopped"));
  EXPECT_TRUE(program.terminalEchoes());
}

}  // namespace
}  // namespace culehmer::test
