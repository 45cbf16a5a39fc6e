// The launcher, with scripted workers and a clock that moves only when it sleeps.
#include "run/launch/launcher.h"

#include <gmock/gmock.h>

#include <deque>

#include "run/exit_status.h"

namespace culehmer {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using testing::ElementsAre;
using testing::HasSubstr;

struct Life {
  int status = kExitDone;
  milliseconds lasts{};
};

class ScriptedChild final : public platform::ChildProcess {
 public:
  ScriptedChild(const milliseconds& clock, Life life)
      : clock_(clock), end_(clock + life.lasts), status_(life.status) {}

  void relayStop() override { end_ = clock_; }
  std::optional<int> exitStatus() override { return clock_ >= end_ ? std::optional(status_) : std::nullopt; }

 private:
  const milliseconds& clock_;
  milliseconds end_;
  int status_;
};

class LauncherTest : public testing::Test {
 protected:
  // Notes each start as its name and second, with a * if it is told that its card was lost.
  WorkerToLaunch worker(const std::string& name, std::deque<Life> lives) {
    return {name, [this, name, lives = std::move(lives)](std::size_t losses) mutable {
              starts.push_back(name + std::to_string(clock / 1s) + (losses != 0 ? "*" : ""));
              auto child = std::make_unique<ScriptedChild>(clock, lives.at(0));
              lives.pop_front();
              return child;
            }};
  }

  int run(const std::vector<WorkerToLaunch>& workers) {
    return launch(workers, true,
                  {.warn = [this](const std::string& line) { warnings.push_back(line); },
                   .stopRequested = [this] { return clock >= stopTime; },
                   .now = [this] { return std::chrono::steady_clock::time_point(clock); },
                   .sleep = [this](milliseconds time) { clock += time; }});
  }

  static constexpr Life kLost{kExitCardLost};
  milliseconds clock{};
  milliseconds stopTime = 100h;
  std::vector<std::string> starts, warnings;
};

TEST_F(LauncherTest, PausesLongerAfterEachLossAndGivesUpAtTheSixth) {
  EXPECT_EQ(run({worker("a", std::deque(6, kLost))}), kExitFailure);
  EXPECT_THAT(starts, ElementsAre("a0", "a2*", "a12*", "a72*", "a372*", "a1272*"));
  EXPECT_EQ(warnings.front(), "a has lost its card, and starts again in 2 s (attempt 1 of 5)");
  EXPECT_THAT(warnings.back(), HasSubstr("6 times in a row"));
}

TEST_F(LauncherTest, SaysOnceThatACardIsGivenUp) {
  WorkerToLaunch unlucky = worker("a", std::deque(6, kLost));
  std::vector<std::string> lines;
  unlucky.onGivenUp = [&](const std::string& line) { lines.push_back(line); };
  EXPECT_EQ(run({unlucky}), kExitFailure);
  EXPECT_THAT(lines, ElementsAre(warnings.back()));
}

TEST_F(LauncherTest, ForgetsLossesAfterALongRunAndEndsWellOnceTheWorkIsDone) {
  std::deque<Life> lives(5, kLost);
  lives.insert(lives.end(), {{kExitCardLost, 30min}, {}});
  EXPECT_EQ(run({worker("a", lives)}), kExitDone);
  EXPECT_EQ(starts.back(), "a3074*");
}

TEST_F(LauncherTest, AStopEndsAPauseAndALossWhileStoppingIsNoFailure) {
  stopTime = 5s;
  EXPECT_EQ(run({worker("a", {kLost, kLost}), worker("b", {{kExitCardLost, 1h}})}), kExitDone);
  EXPECT_THAT(starts, ElementsAre("a0", "b0", "a2*"));
  EXPECT_LT(clock, 6s);
}

TEST_F(LauncherTest, AnIdleWorkerTakesOverWhileAnotherWaitsForItsCard) {
  EXPECT_EQ(run({worker("a", {{kExitCardLost, 10s}, {}}), worker("b", {{}, {}})}), kExitDone);
  EXPECT_THAT(starts, ElementsAre("a0", "b0", "b10", "a12*"));
}

TEST_F(LauncherTest, NothingButALostCardIsTriedAgain) {
  EXPECT_EQ(run({worker("a", {{kExitBadInput}})}), kExitBadInput);
  EXPECT_EQ(run({worker("b", {{kExitBadInput}}), worker("c", {{139}})}), kExitFailure);
  EXPECT_THAT(starts, ElementsAre("a0", "b0", "c0"));
  EXPECT_THAT(warnings, ElementsAre("c has ended with status 139"));
}

}  // namespace
}  // namespace culehmer
