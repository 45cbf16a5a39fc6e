#include "run/outbox/finishing.h"

#include <gmock/gmock.h>

#include <system_error>

#include "saves/save_listing.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// M13 is asked for twice, and an earlier test gave the very same line: the hardest case to count right.
class FinishingTest : public ::testing::Test {
 protected:
  void arrange() {
    folder.write("results", "the \"result\"\n");
    folder.write("work", "Test=13\nTest=13\nTest=17\n");
    for (const char* name : {"c13", "t13", "j13", "c13.draft"}) folder.write(name, "saved");
    writeFinishingNote(folder.path(), note);
  }

  std::vector<FinishingNote> leftovers() {
    std::vector<FinishingNote> notes;
    const Warn warn = [this](const std::string& line) { warnings.push_back(line); };
    for (const std::uint64_t exponent : exponentsWith(folder.path(), &TestFiles::finishingNote)) {
      if (const auto found = readNote(folder.path(), exponent, warn)) notes.push_back(*found);
    }
    return notes;
  }

  void finishAll() { finish(folder.path(), note, builtInKinds(), results, {}); }

  void restartAndExpectOneResult() {
    ASSERT_THAT(leftovers(), ElementsAre(note));
    finishAll();
    EXPECT_EQ(folder.read("results"), "the \"result\"\nthe \"result\"\n");
    EXPECT_EQ(folder.read("work"), "Test=13\nTest=17\n");
    EXPECT_THAT(folder.names(), ElementsAre("results", "work"));
  }

  Folder folder;
  std::vector<std::string> warnings;
  ResultsIndex results{folder / "results", textVerdictsOf(builtInKinds())};
  FinishingNote note{.assignment = {.exponent = 13, .worktype = "LL"},
                     .resultLine = "the \"result\"",
                     .resultsFile = folder / "results",
                     .resultsSize = 13,
                     .workFile = folder / "work",
                     .workLines = 2};
};

TEST_F(FinishingTest, CutOffAtAnyByteOfTheResult) {
  const std::string line = note.resultLine + '\n';
  for (std::size_t written = 0; written <= line.size(); ++written) {
    arrange();
    folder.write("results", line + line.substr(0, written));
    restartAndExpectOneResult();
  }
}

TEST_F(FinishingTest, CutOffAfterEachLaterStep) {
  const std::vector<std::function<void()>> steps = {
      [&] { folder.write("results", folder.read("results") + note.resultLine + '\n'); },
      [&] { folder.write("work.draft", "Test=13\nTe"); },
      [&] { folder.write("work.draft", "Test=13\nTest=17\n"); },
      [&] { rename(folder / "work.draft", folder / "work"); },
      [&] { remove(folder / "c13"); },
      [&] { remove(folder / "c13.draft"); },
      [&] { remove(folder / "t13"); },
      [&] { remove(folder / "j13"); }};
  for (std::size_t done = 0; done <= steps.size(); ++done) {
    SCOPED_TRACE(done);
    arrange();
    for (std::size_t step = 0; step < done; ++step) steps[step]();
    restartAndExpectOneResult();
  }
}

TEST_F(FinishingTest, AWorkFileThatCannotBeWrittenCostsNoSecondResult) {
  arrange();
  create_directory(folder / "work.draft");
  EXPECT_THROW(finishAll(), std::system_error);
  EXPECT_EQ(folder.read("c13"), "saved");
  remove(folder / "work.draft");
  restartAndExpectOneResult();
}

TEST_F(FinishingTest, StartsALineOfItsOwnAfterOneWithNoEnd) {
  for (const std::string earlier : {"other", "the"}) {
    folder.write("results", earlier);
    note.resultsSize = earlier.size();
    finishAll();
    EXPECT_THAT(folder.lines("results"), ElementsAre(earlier, note.resultLine));
  }
}

TEST_F(FinishingTest, ResultsThatWereSentAndEmptiedMeanwhileAreNoObstacle) {
  arrange();
  folder.write("results", "");
  finishAll();
  EXPECT_THAT(folder.lines("results"), ElementsAre(note.resultLine));
}

TEST_F(FinishingTest, TheResultGetsAKeyThatItsLineHasGained) {
  note.workLines = 0;
  for (const auto& [line, keyed] :
       {std::pair(R"({"a":1})", R"({"a":1,"aid":"ABCDEF"})"), {"M( 13 )P", "M( 13 )P, AID: ABCDEF"}}) {
    note.resultLine = line;
    arrange();
    folder.write("work", "Test=ABCDEF,13\nTest=13\n");
    finishAll();
    EXPECT_THAT(folder.lines("results"), ElementsAre("the \"result\"", keyed));
    EXPECT_EQ(folder.read("work"), "Test=13\n");
  }
}

TEST_F(FinishingTest, TheResultFollowsACorrectedKeyButTakesNoOtherLinesKey) {
  struct Case {
    const char* work;
    const char* result;
  };
  note.assignment.id = "AA";
  note.otherKeys = {"cc"};
  note.resultLine = R"({"a":1,"aid":"AA"})";
  note.workLines = 0;
  for (const Case& each :
       {Case{"Test=CC,13\nTest=BB,13\n", R"({"a":1,"aid":"BB"})"},
        Case{"Test=CC,13\nTest=N/A,13\n", R"({"a":1})"}, Case{"Test=CC,13\n", R"({"a":1,"aid":"AA"})"}}) {
    arrange();
    folder.write("work", each.work);
    finishAll();
    EXPECT_THAT(folder.lines("results"), ElementsAre("the \"result\"", each.result));
    EXPECT_EQ(folder.read("work"), "Test=CC,13\n");
  }
}

TEST_F(FinishingTest, TellsTwoAssignmentsOfOneExponentApart) {
  note.assignment.id = "bb";
  arrange();
  folder.write("work", "Test=AA,13\nTest=BB,13\nTest=BB,13\n");
  finishAll();
  EXPECT_EQ(folder.read("work"), "Test=AA,13\nTest=BB,13\n");
}

TEST_F(FinishingTest, AResultIsKnownWhereverItsLineHasMovedTo) {
  note.resultLine = "M( 13 )P, n = 1K";
  arrange();
  folder.write("results", "M( 13 )P, n = 1K\nand another's\n");  // what came before it has been taken out
  finishAll();
  EXPECT_EQ(folder.read("results"), "M( 13 )P, n = 1K\nand another's\n");

  arrange();
  create_directory(folder / "results_sent.txt");
  EXPECT_THROW(finishAll(), InputError);
  EXPECT_EQ(folder.read("results"), "the \"result\"\n");
}

TEST_F(FinishingTest, ReadsANoteOfFormat3) {
  folder.write("M13.finishing", sourceFile("tests/data/M13.finishing"));
  EXPECT_THAT(leftovers(),
              ElementsAre(FinishingNote{.assignment = {13, "AB", 0, "Cert", {}, {{"squarings", 5}}},
                                        .resultLine = R"({"a":1})",
                                        .resultsFile = "results.txt",
                                        .resultsSize = 7,
                                        .mayHaveTwin = true,
                                        .workFile = "worktodo.txt",
                                        .workLines = 2,
                                        .otherKeys = {"CD"}}));
}

TEST_F(FinishingTest, AStopDuringTheWaitForEitherLockLosesNothing) {
  for (const char* lock : {"work.lck", "results.lck"}) {
    arrange();
    folder.write(lock, "");
    EXPECT_THROW(finish(folder.path(), note, builtInKinds(), results, {.stopRequested = [] { return true; }}),
                 StillLocked);
    EXPECT_EQ(folder.read("results") + folder.read("work"), "the \"result\"\nTest=13\nTest=13\nTest=17\n");
    ASSERT_TRUE(remove(folder / lock));
    restartAndExpectOneResult();
  }
}

TEST_F(FinishingTest, APrimeKeepsItsCheckpoints) {
  note.isPrime = true;
  arrange();
  finishAll();
  EXPECT_EQ(folder.read("c13") + folder.read("t13") + folder.read("j13"), "savedsavedsaved");
}

TEST_F(FinishingTest, AProofIsPublishedAfterItsResultAndOnlyItsOwnTestIsTidiedAway) {
  note.assignment = {.exponent = 11, .worktype = "PRP-3", .factors = {"23"}};
  note.workLines = note.proofPower = 1;
  folder.write("work", "Test=11\nPRP=1,2,11,-1\nPRP=1,2,11,-1,\"23\"\n");
  create_directory(folder / "M11.residues");
  for (const char* name : {"c11", "M11.prp", "M11.prp-old", "M11.residues/6", "M11.residues/verified"}) {
    folder.write(name, name);
  }
  writeFinishingNote(folder.path(), note);
  create_directory(folder / "results");
  EXPECT_THROW(finishAll(), std::system_error);
  EXPECT_FALSE(exists(folder / "proof"));

  remove(folder / "results");
  note.resultsSize = 0;
  for (int start = 0; start < 2; ++start) {
    writeFinishingNote(folder.path(), note);
    ASSERT_THAT(leftovers(), ElementsAre(note));
    finishAll();
    EXPECT_THAT(folder.lines("results"), ElementsAre(note.resultLine));
    EXPECT_EQ(folder.read("proof/11-1.proof"), "M11.residues/verified");
    EXPECT_EQ(folder.read("work"), "Test=11\nPRP=1,2,11,-1\n");
    EXPECT_THAT(folder.names(), ElementsAre("c11", "proof", "results", "work"));
  }
}

TEST_F(FinishingTest, ReadsASavedNoteOfAPrpTest) {
  folder.write("M29.finishing", sourceFile("tests/data/M29.finishing"));
  ASSERT_EQ(leftovers().size(), 1U);
  EXPECT_EQ(leftovers()[0].assignment, (Assignment{29, "", 0, "PRP-3", {"233", "1103"}}));
  EXPECT_EQ(leftovers()[0].proofPower, 1U);
}

TEST_F(FinishingTest, ReadsASavedNoteButNotWithAnyByteChanged) {
  const std::string bytes = sourceFile("tests/data/M11.finishing");
  folder.write("M11.finishing", bytes);
  ASSERT_EQ(leftovers().size(), 1U);
  EXPECT_EQ(leftovers()[0].assignment, (Assignment{11, "0123456789ABCDEF0123456789ABCDEF", 0, "LL"}));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] ^= 1;
    folder.write("M11.finishing", damaged);
    EXPECT_THAT(leftovers(), IsEmpty()) << i;
  }
  EXPECT_EQ(warnings.at(0), "M11.finishing is damaged; it is kept as M11.finishing.bad");
}

}  // namespace
}  // namespace culehmer::test
