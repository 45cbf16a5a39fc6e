// What the real program does for a user who is not there: --health, --pause, the summary and handing in.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "platform/locations.h"
#include "run/status/autoprimenet_files.h"
#include "run/status/running_note.h"
#include "support/program.h"
#include "work/locks.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Watching : public ::testing::Test {
 protected:
  std::string output(std::string_view arguments, int status = 0) {
    Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, status) << ending.output << ending.errors;
    std::erase(ending.output, '\r');
    return ending.output;
  }

  nlohmann::json status() { return nlohmann::json::parse(output("--status --json")); }

  Folder folder;
};

TEST_F(Watching, AllIsWellWithNoWorkOrWithAWorkerWhoseHostIsNamed) {
  EXPECT_EQ(output("--health"), "ok: 0 running, 0 waiting\n");
  EXPECT_THAT(folder.names(), testing::IsEmpty());
  folder.write("worktodo.txt", "Test=756839\nTest=859433\n");
  Program worker(folder, "");
  ASSERT_TRUE(worker.lineWith("Starting"));
  EXPECT_EQ(output("--health"), "ok: 1 running, 1 waiting\n");
  EXPECT_EQ(status().at("queue").at(0).at("host"), platform::hostName());
  EXPECT_THAT(output("--status"), HasSubstr(" ago  "));
}

TEST_F(Watching, HealthNamesEachTroubleInOneLine) {
  folder.write("worktodo-0.txt", "Test=756839\nTest=127\n");
  folder.write("worktodo-1.add", "Test=859433\n");
  folder.write("worktodo-1.txt", "");
  folder.write("attic-card-1.given-up", "");
  const auto claim = tryToClaim(folder.path(), 756839);
  writeRunningNote({folder.path(), 756839},
                   {.worktype = "LL", .lastProgress = std::time(nullptr) - 7200, .host = "attic"});
  EXPECT_THAT(output("--health", 1), AllOf(StartsWith("trouble: a card was given up (attic-card-1.given-up); "
                                                      "M756839 on attic has made no progress for 2:"),
                                           EndsWith("; worktodo-1.txt has work waiting and no worker\n"),
                                           Not(HasSubstr("worktodo-0"))));
}

TEST_F(Watching, TheNoteOfAnOlderWorkerIsStillRead) {
  const auto claim = tryToClaim(folder.path(), 756839);
  folder.write("M756839.running", "cuLehmer-running-1 LL 5000 0.002000000 1" + std::string(59, ' ') + '\n');
  EXPECT_THAT(output("--status"), HasSubstr("M756839 LL  running  0.66%  2.0000   1"));
  EXPECT_EQ(output("--health"), "ok: 1 running, 0 waiting\n");
}

TEST_F(Watching, APauseSavesEveryWorkerAndTheyGoOnFromThere) {
  folder.write("worktodo.txt", "Test=756839\n");
  Program queue(folder, "-x 10");
  Program alone(folder, "859433 --prp --proof-power 0 -x 10");
  for (Program* const worker : {&queue, &alone}) ASSERT_TRUE(worker->lineWith("Iteration 20 "));
  EXPECT_THAT(output("--pause"), HasSubstr("is paused"));
  EXPECT_THAT(folder.names(), testing::IsSupersetOf({"c756839", "M859433.prp"}));
  for (Program* const worker : {&queue, &alone}) ASSERT_TRUE(worker->lineWith("Paused"));
  EXPECT_EQ(output("--health"), "ok: paused, 0 running, 1 waiting\n");
  EXPECT_EQ(status().at("paused"), true);
  EXPECT_THAT(output("--resume"), HasSubstr("is no longer paused"));
  for (Program* const worker : {&queue, &alone}) EXPECT_TRUE(worker->lineWith("Continuing M"));
}

TEST_F(Watching, AWorkerThatStartsInAPauseWaitsButRefusesBadInputAtOnce) {
  output("--pause");
  output("missing.txt", 2);
  Program worker(folder, "1277");
  ASSERT_TRUE(worker.lineWith("Paused"));
  EXPECT_FALSE(exists(folder / "results.txt"));
  output("--resume");
  EXPECT_EQ(worker.wait().status, 0);
  EXPECT_EQ(folder.lines("results.txt").size(), 1U);
  EXPECT_THAT(output("--resume"), HasSubstr("was not paused"));
}

TEST_F(Watching, AQueueEndsWithASummaryThatRepeatsItsPrimes) {
  folder.write("worktodo.txt", "Test=127\nTest=11\nPRP=1,2,521,-1\n");
  EXPECT_THAT(output(""), AllOf(HasSubstr("\nSummary: 3 results and 0 faults since "),
                                EndsWith(".\n*** M127 is prime ***\n*** M521 is a probable prime ***\n")));
  EXPECT_THAT(output("89"), Not(HasSubstr("Summary")));
}

TEST_F(Watching, TheUserIsToldToHandInOnlyWhatNothingWillSend) {
  const auto isLeftToUser = [&](const std::string& workFile, std::string_view arguments) {
    folder.write(workFile, "Test=1277\n");
    const bool isTold = output(arguments).find("To hand in") != std::string::npos;
    EXPECT_EQ(output("--status").find("Results to hand in") != std::string::npos, isTold);
    for (const char* const results : {"results.txt", "results-0.txt"}) remove(folder / results);
    return isTold;
  };
  EXPECT_TRUE(isLeftToUser("worktodo-0.txt", "--worker 0"));
  folder.write("prime.ini", "[PrimeNet]\r\nresultsfile = results.txt\r\nprpll = True\r\n");
  EXPECT_FALSE(isLeftToUser("worktodo-0.txt", "--worker 0"));
  EXPECT_TRUE(isLeftToUser("worktodo.txt", ""));
  folder.write("prime.ini", "[PrimeNet]\nresultsfile = results.txt\ncudalucas = True\n");
  EXPECT_FALSE(isLeftToUser("worktodo.txt", ""));
  folder.write("culehmer.ini", "ResultsFormat=text\n");
  EXPECT_TRUE(isLeftToUser("worktodo.txt", ""));
}

TEST_F(Watching, ANumberedWorkerLeavesItsLogAndAPrimesCheckpointForAutoPrimeNet) {
  for (int test = 0; test < 2; ++test) {
    folder.write("worktodo-3.txt", "Test=2203\n");
    EXPECT_THAT(output("--worker 3"), HasSubstr("Starting M2203"));  // and never from that copy
  }
  EXPECT_EQ(folder.read("gpuowl-3.log"), folder.read("culehmer.log"));
  EXPECT_FALSE(is_empty(folder / "ll-2203"));
}

TEST_F(Watching, ThatLogIsTouchedWhileThereIsProgressAndOnlyThen) {
  folder.write("gpuowl-0.log", "");
  const std::filesystem::path log = folder / "gpuowl-0.log";
  const auto yesterday = last_write_time(log) - std::chrono::hours(24);
  AutoPrimeNetFiles files(*builtInKinds().front(), log, {});
  const auto isTouchedAsOf = [&](std::time_t lastProgress) {
    last_write_time(log, yesterday);
    files.showLifeAsOf(lastProgress);
    return last_write_time(log) > yesterday + std::chrono::hours(1);
  };
  EXPECT_TRUE(isTouchedAsOf(1000));
  EXPECT_FALSE(isTouchedAsOf(1000));
  EXPECT_TRUE(isTouchedAsOf(2000));
}

TEST_F(Watching, InterimResiduesComeAsOftenAsAsked) {
  folder.write("culehmer.ini", "InterimResidues=3\n");
  EXPECT_THAT(output("1277"), HasSubstr("at iteration 3: 0x0000000000009302\n"));  // 4, 14, 194, 37634
  folder.write("culehmer.ini", "InterimResidues=0\n");
  EXPECT_THAT(output("1277"), Not(HasSubstr("Interim")));
}

TEST_F(Watching, ANameIsSuggestedOnlyWhenOneIsClose) {
  EXPECT_THAT(runProgram(folder, "--puase").errors, HasSubstr("the nearest is --pause"));
  for (const char* const flag : {"--banana", "-q"})
    EXPECT_THAT(runProgram(folder, flag).errors, Not(HasSubstr("nearest")));
  folder.write("culehmer.ini", "Colour=red\n");
  EXPECT_THAT(runProgram(folder, "11").errors,
              AllOf(HasSubstr("no setting \"Colour\""), Not(HasSubstr("nearest"))));
}

}  // namespace
}  // namespace culehmer::test
