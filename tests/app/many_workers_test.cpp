// Many processes over one queue, under kills and signals.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "support/program.h"
#include "support/reference.h"
#include "work/locks.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// The process that `parent` has started for a card, found by the last word of its command line.
int workerOf(const Program& parent, std::string_view label) {
  for (const std::filesystem::path& process : std::filesystem::directory_iterator("/proc")) {
    std::string status;
    std::string command;
    std::getline(std::ifstream(process / "status"), status, '\0');
    std::getline(std::ifstream(process / "cmdline"), command);
    const bool isChild = status.find(fmt::format("PPid:\t{}\n", parent.id())) != std::string::npos;
    if (isChild && command.ends_with(std::string(label) + '\0')) return std::stoi(process.filename());
  }
  throw std::runtime_error("there is no such worker");
}

void killEightAtRandom(const Folder& folder, std::mt19937& random, int& kills) {
  std::array<std::optional<Program>, 8> workers;
  while (!folder.read("worktodo.txt").empty()) {
    for (auto& worker : workers) {
      if (!worker) worker.emplace(folder, "-c 200 --proof-power 2");
    }
    std::this_thread::sleep_for(std::chrono::microseconds(random() % (64U << random() % 10)));
    auto& victim = workers.at(random() % workers.size());
    victim.value().signal(SIGKILL);
    const Ending ending = victim.value().wait();
    victim.reset();
    kills += ending.status != 0 ? 1 : 0;
    ASSERT_THAT(ending.status, AnyOf(0, -SIGKILL)) << ending.errors;
    ASSERT_THAT(ending.errors, Not(HasSubstr("damaged")));
  }
}

TEST(ManyWorkers, EightThatAreKilledAtRandomGiveEachResultOnce) {
  std::array<std::string, 2> halves;
  std::vector<::testing::Matcher<std::string>> expected;
  for (mpz_class prime = 1200; expected.size() < 48;) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    const std::uint64_t exponent = prime.get_ui();
    const std::string fermat = trueFermatResidue(exponent).get_str(16);
    halves[0] += fmt::format("Test={0}\nPRP=1,2,{0},-1\n", exponent);
    halves[1] += fmt::format("Test={}\n", exponent);
    expected.insert(expected.end(), 2, StartsWith(resultStart(exponent)));
    expected.push_back(AllOf(HasSubstr(fmt::format(R"("exponent":{},)", exponent)), HasSubstr(fermat + '"'),
                             HasSubstr("md5")));
  }

  std::mt19937 random(8);
  for (int kills = 0; kills < 500;) {
    const Folder folder;
    folder.write("culehmer.ini", "ResultsFormat=text");
    folder.write("worktodo.txt", halves[0]);
    folder.write("worktodo.add", halves[1]);
    ASSERT_NO_FATAL_FAILURE(killEightAtRandom(folder, random, kills));
    ASSERT_EQ(runProgram(folder, "").status, 0);
    ASSERT_THAT(folder.lines("results.txt"), ::testing::UnorderedElementsAreArray(expected));
    ASSERT_EQ(std::distance(std::filesystem::directory_iterator(folder / "proof"), {}), 16);
  }
}

TEST(ManyWorkers, AStopDuringALongWaitForALockLosesNoResult) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=1277\nTest=11\n");
  folder.write("results.txt.lck", "");
  Program program(folder, "");
  ASSERT_TRUE(program.lineWith("M( 1277 )C"));
  program.signal(SIGTERM);
  const Ending ending = program.wait();
  EXPECT_EQ(ending.status, 0);
  EXPECT_THAT(ending.errors, HasSubstr("waiting for the lock results.txt.lck"));
  EXPECT_THAT(ending.output, HasSubstr("the result for M1277 is safe"));

  ASSERT_TRUE(remove(folder / "results.txt.lck"));
  EXPECT_THAT(runProgram(folder, "").output, Not(HasSubstr("Starting M1277")));
  EXPECT_THAT(folder.lines("results.txt"),
              ElementsAre(HasSubstr("5613a480590e78ba"), HasSubstr(R"("exponent":11,)")));
}

TEST(ManyWorkers, LocksThatAKillLeftAreRemovedThoughNothingElseNeedsThem) {
  const Folder folder;
  folder.write("worktodo-1.txt", "");
  folder.write("M11.finishing", sourceFile("tests/data/M11.finishing"));
  for (const char* lock : {"worktodo-1.add.lck", "results.txt.lck"}) {
    folder.write(lock, "");
    permissions(folder / lock, std::filesystem::perms::sticky_bit,
                std::filesystem::perm_options::add);  // ours
  }
  EXPECT_EQ(runProgram(folder, "--worker 1").status, 0);
  EXPECT_THAT(folder.names(), ElementsAre("culehmer.log", "gpuowl-1.log", "results.txt", "worktodo-1.txt"));
}

TEST(ManyWorkers, ALinkIsLockedUnderBothOfItsNames) {
  const Folder folder;
  folder.write("real", "");
  create_symlink(folder / "real", folder / "link");
  const std::optional<Hold> lock = tryToLockFile(folder / "link");
  EXPECT_THAT(folder.names(), ElementsAre("link", "link.lck", "real", "real.lck"));
  EXPECT_FALSE(tryToLockFile(folder / "real"));
  // Any user of the folder must be able to take over.
  EXPECT_NE(status(folder / "real.lck").permissions() & std::filesystem::perms::others_write,
            std::filesystem::perms::none);
}

TEST(ManyWorkers, ResultsMayGoWhereNoLockCan) {
  const Folder folder;
  folder.write("out", "");
  const std::ifstream inherited(folder / "out");
  for (const std::filesystem::path& descriptor : std::filesystem::directory_iterator("/proc/self/fd")) {
    if (std::error_code ignored; !equivalent(descriptor, folder / "out", ignored)) continue;
    folder.write("culehmer.ini", "ResultsFile=" + descriptor.string());
  }
  EXPECT_EQ(runProgram(folder, "1277").status, 0);
  EXPECT_THAT(folder.read("out"), HasSubstr("5613a480590e78ba"));
}

TEST(ManyWorkers, AWorkerThatFailsLeavesItsTestToOneThatHadRunOutOfWork) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=20011\n");
  Program team(folder, "--devices 0,1 -x 1 -c 100");  // it cannot finish until its output is read
  const std::string idle = team.lineWith("is taken").value();
  ASSERT_TRUE(team.lineWith("00 / 20011"));
  kill(workerOf(team, idle.starts_with("[card 0]") ? "card 1" : "card 0"), SIGKILL);
  const Ending ending = team.wait();
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.errors, HasSubstr("has ended with status 137"));
  EXPECT_THAT(ending.output, HasSubstr(idle.substr(0, idle.find(']')) + "] Continuing M20011"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr("13bd055bf739119f")));
}

TEST(ManyWorkers, EveryWorkerSavesAndEndsWithTheProcessThatStartedIt) {
  for (const int signal : {SIGTERM, SIGKILL}) {
    const Folder folder;
    folder.write("worktodo.txt", "Test=756839\nTest=859433\n");
    Program team(folder, "--devices 0,1,2 -x 10 --wait");
    ASSERT_TRUE(team.lineWith(" / 756839") && team.lineWith(" / 859433"));
    team.signal(signal);
    EXPECT_EQ(team.wait().status,
              signal == SIGTERM ? 0 : -SIGKILL);  // it reads until the last worker is gone
    EXPECT_THAT(folder.names(), ElementsAre("c756839", "c859433", "culehmer.log", "worktodo.txt"));
  }
}

}  // namespace
}  // namespace culehmer::test
