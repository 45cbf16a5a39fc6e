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
  EXPECT_EQ(after("Y").loopSettings.reportIterations, 20'000U);
  EXPECT_EQ(after("yy").loopSettings.reportIterations, 2000U);
  EXPECT_EQ(after(std::string(50, 'y')).loopSettings.reportIterations, 1U);
  EXPECT_EQ(after(std::string(50, 'Y')).loopSettings.reportIterations, 5'000'000'000U);
  EXPECT_EQ(after("T").loopSettings.checkpointTime, std::chrono::minutes(10));
  Settings counted;
  counted.loopSettings.checkpointIterations = 300;
  EXPECT_EQ(after("t", counted).loopSettings.checkpointIterations, 200U);
}

TEST(Keys, SettingsStayWithinTheirBounds) {
  EXPECT_EQ(after("OO").loopSettings.politeIterations, 1U);
  EXPECT_EQ(after("OOo").loopSettings.politeIterations, 100U);
  EXPECT_EQ(after("RRRRr").errorReset, 95U);
  EXPECT_EQ(after(std::string(50, 'r')).errorReset, 0U);
  EXPECT_EQ(after(std::string(50, 'I')).loopSettings.roundOffLimit, 0.47);
  EXPECT_EQ(after(std::string(50, 'i')).loopSettings.roundOffLimit, 0.2);
  EXPECT_EQ(after("fFFf").loopSettings.extraLengths, 1U);
}

TEST(Keys, SwitchesToggle) {
  EXPECT_TRUE(after("p").loopSettings.polite && after("s").loopSettings.keepAllCheckpoints);
  EXPECT_FALSE(after("pp").loopSettings.polite || after("ss").loopSettings.keepAllCheckpoints);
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
