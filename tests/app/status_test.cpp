// --status on folders as the real program leaves them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "run/status/running_note.h"
#include "support/program.h"

namespace culehmer::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const std::string kKey = "0123456789ABCDEF0123456789ABCDEF";

// That member of each, as text.
std::vector<std::string> each(const Json& array, const std::string& member) {
  std::vector<std::string> values;
  for (const Json& item : array) {
    const Json value = item.value(member, Json("none"));
    values.push_back(value.is_string() ? value.get<std::string>() : value.dump());
  }
  return values;
}

class Status : public ::testing::Test {
 protected:
  [[nodiscard]] auto snapshot() const {
    std::map<fs::path, std::pair<fs::file_time_type, std::string>> all;
    all[""].first = last_write_time(folder.path());
    for (const fs::path& name : fs::recursive_directory_iterator(folder.path())) {
      const std::string inside = name.lexically_relative(folder.path()).string();
      all[name] = {last_write_time(name), is_directory(name) ? "" : folder.read(inside)};
    }
    return all;
  }

  Json ask(int exitStatus = 0) {
    const Ending forPeople = runProgram(folder, "--status");
    const Ending forScripts = runProgram(folder, "--status --json");
    EXPECT_EQ(forPeople.status, exitStatus) << forPeople.errors;
    EXPECT_EQ(forScripts.status, exitStatus);
    text = forPeople.output;
    return Json::parse(forScripts.output);
  }

  Json askAndSeeNothingChange(int exitStatus = 0) {
    const auto before = snapshot();
    Json json = ask(exitStatus);
    EXPECT_EQ(snapshot(), before);
    return json;
  }

  Folder folder;
  std::string text;
};

TEST_F(Status, OfAnEmptyFolder) {
  const Json json = askAndSeeNothingChange();
  for (const char* const member : {"queue", "results", "proofs", "unowned-saves", "warnings"}) {
    EXPECT_EQ(json.at(member), Json::array()) << member;
  }
  EXPECT_THAT(text,
              AllOf(HasSubstr("There is no work file worktodo.txt."), HasSubstr("No results are waiting")));
  EXPECT_THAT(json.at("work-files"), IsEmpty());

  folder.write("worktodo.txt", "");
  EXPECT_THAT(ask().at("work-files"), ElementsAre("worktodo.txt"));
  EXPECT_THAT(text, HasSubstr("The queue is empty."));
}

TEST_F(Status, OfAStoppedFolder) {
  folder.write("c200003", sourceFile("tests/data/c200003"));
  folder.write("M200003.claim", "");  // as a kill leaves these
  writeRunningNote({folder.path(), 200003}, {.worktype = "LL", .iteration = 200001});
  folder.write("worktodo.txt", "# mine\nTest=" + kKey + ",200003\nTest=200003\nTest=15\nCert=1,2,11,-1,5\n");
  folder.write("worktodo.add", "PRP=1,2,216091,-1\n");
  folder.write("worktodo.txt.lck", "");
  const Json json = askAndSeeNothingChange();
  const Json& queue = json.at("queue");
  EXPECT_THAT(each(queue, "state"), ElementsAre("stopped", "waiting", "refused", "refused", "waiting"));
  EXPECT_THAT(each(queue, "line"), ElementsAre("2", "3", "4", "5", "1"));
  EXPECT_THAT(each(queue, "iteration"), ElementsAre("200000", "0", "none", "none", "0"));
  EXPECT_EQ(queue[0].at("aid"), kKey);
  EXPECT_EQ(queue[4].at("file"), "worktodo.add");
  EXPECT_NEAR(queue[1].at("seconds-left").get<double>(),
              queue[0].at("us-per-iteration").get<double>() * 200002 / 1e6, 1);
  EXPECT_THAT(json.at("unowned-saves"), IsEmpty());
  EXPECT_THAT(text, AllOf(HasSubstr("nothing is running"), HasSubstr("worktodo.txt:2  M200003 LL"),
                          HasSubstr("the exponent 15 is not prime"), HasSubstr("M11.cert is missing")));
}

TEST_F(Status, OfRunningWorkersWithAndWithoutALine) {
  folder.write("worktodo-0.txt", "PRP=1,2,756839,-1\nTest=756839\n");
  Program worker(folder, "--worker 0 -x 10");
  Program alone(folder, "859433 -x 10");
  for (Program* const program : {&worker, &alone}) ASSERT_TRUE(program->lineWith("Iteration 20 "));
  const Json queue = ask().at("queue");
  EXPECT_THAT(each(queue, "state"), ElementsAre("running", "waiting", "running"));
  EXPECT_THAT(each(queue, "file"), ElementsAre("worktodo-0.txt", "worktodo-0.txt", "none"));
  EXPECT_THAT(each(queue, "exponent"), ElementsAre("756839", "756839", "859433"));
  EXPECT_GE(queue[0].at("iteration"), 10);
  EXPECT_GT(queue[1].at("seconds-left"), queue[0].at("seconds-left"));
  EXPECT_GT(queue[2].at("us-per-iteration"), 0);
  EXPECT_THAT(text, Not(HasSubstr("nothing is running")));
  EXPECT_TRUE(worker.lineWith("Iteration 30 "));
}

TEST_F(Status, OfAFinishedFolder) {
  folder.write("worktodo.txt", "Test=" + kKey + ",11\nPRP=1,2,1277,-1\nTest=4423\n");
  ASSERT_EQ(runProgram(folder, "--proof-power 3").status, 0);
  const std::vector<std::string> results = folder.lines("results.txt");
  folder.write("results_sent.txt", results[0] + "\r\n");
  Json json = askAndSeeNothingChange();
  EXPECT_THAT(json.at("queue"), IsEmpty());
  EXPECT_THAT(each(json.at("results"), "text"), ElementsAre(results[1], results[2]));
  EXPECT_THAT(each(json.at("results"), "prime"), ElementsAre("false", "true"));
  EXPECT_EQ(json.at("proofs"), Json::parse(R"([{"file":"proof/1277-3.proof","bytes":693}])"));
  EXPECT_THAT(each(json.at("unowned-saves"), "kind"), ElementsAre("finished"));
  EXPECT_THAT(text,
              AllOf(HasSubstr("M4423 LL     results.txt  *** PRIME ***"), HasSubstr("1277-3.proof  693 B")));

  // Neither line would go on from what is here.
  folder.write("worktodo.txt", "Test=" + kKey + ",11\nDoubleCheck=4423\n");
  json = ask();
  EXPECT_THAT(each(json.at("queue"), "state"), ElementsAre("refused", "waiting"));
  EXPECT_THAT(each(json.at("unowned-saves"), "kind"), ElementsAre("finished"));
}

TEST_F(Status, OfAResultThatIsNotYetRecorded) {
  folder.write("worktodo.txt", "Test=1277\n");
  folder.write("results.txt.lck", "");
  {
    const Program program(folder, "");
    while (!exists(folder / "M1277.finishing")) std::this_thread::yield();
  }
  folder.write("M13.finishing", "damaged");
  const Json json = askAndSeeNothingChange();
  EXPECT_THAT(each(json.at("queue"), "state"), ElementsAre("finished"));
  EXPECT_THAT(each(json.at("results"), "recorded"), ElementsAre("false"));
  EXPECT_THAT(json.at("unowned-saves"), IsEmpty());
}

TEST_F(Status, NamesSavesThatNoLineOwnsWithTheirSize) {
  folder.write("worktodo.txt", "Test=127\n");
  create_directory(folder / "M127.residues");
  for (const char* const name :
       {"c127", "c127.bad", "c127.my-copy", "M127.prp", "M127.residues/64", "t61", "x61", "c"})
    folder.write(name, "12345");
  const Json saves = askAndSeeNothingChange().at("unowned-saves");
  EXPECT_THAT(each(saves, "files"),
              ElementsAre(R"(["t61"])", R"(["c127.bad"])", R"(["M127.prp","M127.residues"])"));
  EXPECT_THAT(each(saves, "kind"), ElementsAre("unfinished", "rejected", "unfinished"));
  EXPECT_THAT(each(saves, "bytes"), ElementsAre("5", "5", "10"));
}

TEST_F(Status, CallsNoSaveUnownedWhileAWorkFileCannotBeRead) {
  create_directory(folder / "worktodo.txt");
  folder.write("c127", "12345");
  const Json json = askAndSeeNothingChange(1);
  EXPECT_THAT(json.at("unowned-saves"), IsEmpty());
  EXPECT_THAT(json.at("warnings").dump(), HasSubstr("cannot read worktodo.txt"));
}

TEST_F(Status, RefusesALineWhoseCheckpointCannotBeReadAsTheQueueDoes) {
  folder.write("worktodo.txt", "Test=1277\n");
  create_directory(folder / "c1277");
  const Json json = askAndSeeNothingChange(1);
  EXPECT_THAT(each(json.at("queue"), "state"), ElementsAre("refused"));
  EXPECT_THAT(each(json.at("queue"), "cause"), ElementsAre(HasSubstr("cannot read c1277")));
}

TEST_F(Status, ShowsATestAsRunningEvenIfItCouldNotStartNow) {
  folder.write("worktodo.txt", "Test=" + kKey + ",756839\n");
  Program worker(folder, "-x 10");
  ASSERT_TRUE(worker.lineWith("Iteration 10 "));
  create_directory(folder / "results_sent.txt");
  EXPECT_THAT(each(ask(1).at("queue"), "state"), ElementsAre("running"));
}

TEST_F(Status, DatesACertificationFirstAndSeesLinesOnTheirWay) {
  folder.write("c200003", sourceFile("tests/data/c200003"));
  folder.write("worktodo.txt", "Test=200003\nTest=216091\n");
  folder.write("worktodo.txt.adding", "Cert=1,2,200009,-1,5\n");
  folder.write("worktodo.txt.merged", "");
  folder.write("M200009.cert", '\3' + std::string(25001, '\0'));
  const Json queue = ask().at("queue");
  ASSERT_THAT(each(queue, "worktype"), ElementsAre("LL", "LL", "Cert"));
  EXPECT_LT(queue[2].at("seconds-left"), queue[1].at("seconds-left"));
}

TEST_F(Status, ShowsAPrimeThatGpuowlReportedWithItsExponentInQuotes) {
  folder.write("results.txt",
               R"({"exponent":"521", "worktype":"PRP-3", "status":"P", "aid":")" + kKey + "\"}\n");
  folder.write("worktodo.txt", "PRP=" + kKey + ",1,2,521,-1\n");
  EXPECT_THAT(each(ask().at("queue"), "state"), ElementsAre("refused"));
  EXPECT_THAT(text, HasSubstr("M521 PRP-3  results.txt  *** PROBABLE PRIME ***"));
  EXPECT_THAT(runProgram(folder, "").output, Not(HasSubstr("Starting")));
}

TEST_F(Status, NeverLeavesOutAnAssignmentOfARunningQueue) {
  constexpr std::size_t kLines = 100;
  std::string lines;
  for (std::size_t i = 0; i < kLines; ++i) lines += fmt::format("Test={:A>32},1277\n", i);
  folder.write("worktodo.add", lines);
  Program worker(folder, "");
  worker.closeOutput();
  for (bool isDone = false; !isDone;) {
    const Json json = Json::parse(runProgram(folder, "--status --json").output);
    std::set<std::string> keys;
    for (const char* const list : {"queue", "results"}) {
      for (const std::string& key : each(json.at(list), "aid")) keys.insert(key);
    }
    keys.erase("none");
    ASSERT_EQ(keys.size(), kLines);
    isDone = json.at("queue").empty();
  }
}

TEST_F(Status, ALinesTextStaysText) {
  folder.write("worktodo.txt", "\x1b[2J\"\xE9\n");
  EXPECT_THAT(each(ask().at("queue"), "cause"), ElementsAre(HasSubstr("\\x1b[2J\"\xC3\xA9")));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

// This one holds nothing but zeros and its last words, so it cannot have been read or checked as a whole.
TEST_F(Status, ReadsOnlyTheEndOfACheckpointOfRealSize) {
  constexpr std::uint32_t kExponent = 136279841;
  constexpr std::array<std::uint32_t, 10> kLastWords = {kExponent, 7864320, 68139921, 5, 200000, 0, 0, 0x210};
  std::ofstream checkpoint(folder / "c136279841", std::ios::binary);
  checkpoint.seekp(std::streamoff{(kExponent + 31) / 32} * 4);
  for (const char byte : std::bit_cast<std::array<char, sizeof kLastWords>>(kLastWords)) checkpoint.put(byte);
  checkpoint.close();
  folder.write("worktodo.txt", "Test=136279841\n");
  const Json line = ask().at("queue").at(0);
  EXPECT_EQ(line.at("percent"), 50);
  EXPECT_EQ(line.at("faults"), 3);
  EXPECT_EQ(line.at("seconds-left"), 6554);  // as long again as 200,000 units of 2^15 µs
}

TEST_F(Status, RefusesWhatItCannotMean) {
  EXPECT_THAT(runProgram(folder, "--json").errors, HasSubstr("--json is only for --status"));
  EXPECT_THAT(runProgram(folder, "--status 127").errors, HasSubstr("takes no exponent"));
}

}  // namespace
}  // namespace culehmer::test
