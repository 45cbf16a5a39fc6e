// A kind of work that only this file knows goes through the queue, --status, a stop and the outbox.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "app/commands/commands.h"
#include "app/ui/screen.h"
#include "common/io/disk.h"
#include "common/text.h"
#include "run/queue/work_loop.h"
#include "support/folder.h"
#include "work/work_fields.h"

namespace culehmer::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::uint64_t kSteps = 10;

// Count=[key,]p,w counts to ten and gives a result; if w is 1 it first does so as a warm-up. Its save is the
// count, which runs on from the first stage through the second.
class Counting final : public Kind {
 public:
  Counting() : Kind({.worktype = "Count", .name = "a count", .keywords = {"Count"}, .priority = -1}) {}

  [[nodiscard]] WorkLine parse(const LineParts& line) const override {
    Assignment assignment = blank();
    const Fields fields = positionalFields(line.fields, assignment);
    assignment.exponent = wholeNumber(fields.at(0)).value();
    assignment.hasPrelude = fields.at(1) == "1";
    return assignment;
  }

  [[nodiscard]] std::string withoutPrelude(std::string_view line) const override {
    return std::string(line.substr(0, line.size() - 1)) + '0';
  }

  [[nodiscard]] std::uint64_t iterations(const Assignment& /*assignment*/,
                                         unsigned /*stage*/) const override {
    return kSteps;
  }

  [[nodiscard]] TestSaves saves(const TestFiles& files) const override {
    return usualSaves(files, "Count", "count", [](const FileEnds& file, std::uint64_t /*exponent*/) {
      const std::uint64_t count = wholeNumber(file.start).value();
      return std::optional(
          SavedProgress{.iteration = count % kSteps, .stage = static_cast<unsigned>(count / kSteps) + 1});
    });
  }

  [[nodiscard]] Conclusion run(const Job& job) const override {
    const std::filesystem::path save = saves(job.files()).checkpoints.front();
    const bool isWarmUp = job.assignment.hasPrelude;
    std::uint64_t count = wholeNumber(readFile(save, 10).value_or("0")).value();
    while (count < (isWarmUp ? kSteps : 2 * kSteps)) {
      job.user.heedStop();
      replaceFile(save, std::to_string(++count));
      afterStep(count);
    }
    const Json result = {{"status", "C"},
                         {"exponent", job.assignment.exponent},
                         {"worktype", isWarmUp ? "Warm-up" : "Count"},
                         {"count", count}};
    return {
        .endLine = "Counted.", .resultLine = signedOff(result, job.assignment.id, 0), .isPrelude = isWarmUp};
  }

  std::function<void(std::uint64_t count)> afterStep;
};

class MadeUpKind : public ::testing::Test {
 protected:
  void SetUp() override {
    settings.kinds.push_back(&kind);
    settings.engine.name = "gmp";
  }

  // Returns the steps that it took.
  std::uint64_t workUntil(std::uint64_t lastCount) {
    std::stop_source stop;
    std::uint64_t steps = 0;
    kind.afterStep = [&](std::uint64_t count) {
      ++steps;
      if (count != lastCount) return;
      statusWhileRunning = status();
      stop.request_stop();
    };
    std::ostringstream text;
    Console console(text, text);
    Screen screen(settings, console, stop.get_token());
    Card card("0");
    EngineChooser engines(settings.engine, settings.families, card, {});
    CardRoom room(engines, settings.kinds, false, {});
    const Worker worker{engines, screen, [](bool /*shown*/) {}};
    workThroughQueue(settings, {&worker, 1}, room, screen, stop);
    return steps;
  }

  [[nodiscard]] std::string status() const {
    std::ostringstream text;
    Console console(text, text);
    EXPECT_EQ(showStatus(settings, console), 0);
    return text.str();
  }

  Folder folder;
  InFolder inFolder{folder};
  Counting kind;
  Settings settings;
  std::string statusWhileRunning;
};

TEST_F(MadeUpKind, IsQueuedShownStoppedResumedAndRecordedTwiceForOneLine) {
  folder.write("worktodo.txt", "# mine\ncount=ABCDEF,7,1\nTest=11\n");
  EXPECT_THAT(status(), HasSubstr("worktodo.txt:2  M7 Count  waiting"));

  EXPECT_EQ(workUntil(4), 4U);
  EXPECT_THAT(statusWhileRunning, HasSubstr("M7 Count  running  40.00% of stage 1"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(R"("exponent":11,)")));  // by its priority

  EXPECT_EQ(workUntil(13), 9U);
  EXPECT_EQ(folder.read("worktodo.txt"), "# mine\ncount=ABCDEF,7,0\n");
  EXPECT_THAT(status(), AllOf(HasSubstr("M7 Count  stopped  30.00% of stage 2"), HasSubstr("M7 Warm-up")));

  EXPECT_EQ(workUntil(0), 7U);
  const auto resultWith = [](const char* finding) {
    return AllOf(HasSubstr(finding), EndsWith(R"("aid":"ABCDEF"})"));
  };
  EXPECT_THAT(folder.lines("results.txt"),
              ElementsAre(StartsWith("{"), resultWith(R"("Warm-up","count":10,)"),
                          resultWith(R"("Count","count":20,)")));
  EXPECT_EQ(folder.read("worktodo.txt"), "# mine\n");
  EXPECT_THAT(folder.names(), ElementsAre("results.txt", "worktodo.txt"));
}

TEST_F(MadeUpKind, ANoteThatIsCarriedOutTwiceRewritesOneLineAndRecordsOneResult) {
  folder.write("worktodo.txt", "Count=7,1\nCount=7,1\n");
  create_directory(folder / "worktodo.txt.draft");
  workUntil(kSteps);
  const std::string note = folder.read("M7.finishing");
  remove(folder / "worktodo.txt.draft");
  for (const std::uint64_t count : {11, 12}) {
    folder.write("M7.finishing", note);
    workUntil(count);
    EXPECT_EQ(folder.read("worktodo.txt"), "Count=7,0\nCount=7,1\n");
    EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr("Warm-up")));
  }
}

TEST_F(MadeUpKind, HasItsSavesListedOnceNoLineOwnsThem) {
  folder.write("M7.count", "4");
  EXPECT_THAT(status(), HasSubstr("M7 Count  unfinished  1 B  M7.count"));
}

}  // namespace
}  // namespace culehmer::test
