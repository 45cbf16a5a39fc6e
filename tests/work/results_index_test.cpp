#include "work/results_index.h"

#include <gmock/gmock.h>

#include "kinds/kind.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::Key;
using ::testing::SizeIs;

// It reads the current folder.
class ResultsIndexTest : public ::testing::Test {
 protected:
  bool answers(const std::string& key) {
    index.update();
    return index.answers({521, key, 0, "LL"});
  }

  Folder folder;
  InFolder inFolder{folder};
  ResultsIndex index{"mine.txt", textVerdictsOf(builtInKinds())};
};

TEST(OtherProgramsResults, AreRead) {
  struct Case {
    const char* line;
    Assignment assignment;
    bool isPrime = false;
  };
  for (const Case& each : std::vector<Case>{
           {R"({"exponent":"521", "worktype":"PRP-3", "status":"P", "aid":"AB", "proof":{"version":"1"}})",
            {521, "AB", 0, "PRP-3"},
            true},
           {R"({"status":"C", "exponent":29, "known-factors":"233,1103", "worktype":"PRP-3"})",
            {29, "", 0, "PRP-3", {"233", "1103"}}},
           {"\xEF\xBB\xBF"
            R"({"status":"C","exponent":11,"worktype":"LL","aid":null})",
            {11, "", 0, "LL"}},
           {"UID: me/pc, M( 521 )P, offset = 5, n = 1K, CUDALucas v2.06, AID: AB",
            {521, "AB", 0, "LL"},
            true},
           {"UID: me/pc, M11 is not prime. Res64: 00000000000006C8. Wh8: 1,2,0, AID: AB",
            {11, "AB", 0, "LL"}},
           {"M521 is a probable prime! Wh8: 1,2,0", {521, "", 0, "PRP-3"}, true},
           {"M521 is a known MERSENNE PRIME.", {521, "", 0, "LL"}, true}}) {
    const std::optional<RecordedResult> result = parseResult(each.line, textVerdictsOf(builtInKinds()));
    EXPECT_EQ(result.value_or(RecordedResult()).assignment, each.assignment) << each.line;
    EXPECT_EQ(result.value_or(RecordedResult()).isPrime, each.isPrime) << each.line;
  }
}

TEST(OtherProgramsResults, AreOnlyTheRealOnes) {
  for (const char* line :
       {"Iteration 10000 M( 521 )C, 0x23992ccd735a03d9, n = 1K, CUDALucas v2.03", "# M( 521 )P, AID: AB",
        R"(# {"status":"P","exponent":521,"worktype":"LL"})",
        R"({"exponent":521,"worktype":"LL","aid":"AB"})", R"({"status":"C","exponent":-1,"worktype":"LL"})",
        "M521 interim LL residue 1 at iteration 5", "UID: me", "M"}) {
    EXPECT_FALSE(parseResult(line, textVerdictsOf(builtInKinds()))) << line;
  }
}

TEST_F(ResultsIndexTest, FindsAKeyInEveryResultsFileSentOrNot) {
  for (const char* name : {"mine.txt", "results.txt", "results.json.txt", "results-3.txt", "results_sent.txt",
                           "results_sent-4.txt"}) {
    folder.write(name, "M( 521 )P, AID: AB\n");
    EXPECT_TRUE(answers("ab")) << name;
    EXPECT_EQ(index.of(521).fileWith("LL"), name);
    EXPECT_EQ(index.of(521).fileWith("PRP-3"), "");
    remove(folder / name);
    EXPECT_FALSE(answers("ab"));
  }
}

TEST_F(ResultsIndexTest, FollowsAFileThatGrowsOrIsEdited) {
  folder.write("mine.txt", "M( 521 )P, AID: AB\nM( 521 )P, AID: C");
  EXPECT_FALSE(answers("CD"));
  folder.write("mine.txt", folder.read("mine.txt") + "D\n");
  EXPECT_TRUE(answers("CD"));
  folder.write("mine.txt", folder.read("mine.txt") + "M( 521 )P, AID: EF\n");
  EXPECT_TRUE(answers("EF"));
  EXPECT_THAT(index.of(521).results, SizeIs(3));
  folder.write("mine.txt", utf16("M( 521 )P, AID: EF\r\n"));
  EXPECT_FALSE(answers("AB"));
  EXPECT_TRUE(answers("EF"));
}

TEST_F(ResultsIndexTest, NeverTakesAFileThatItCannotReadAsEmpty) {
  create_directory(folder / "results_sent.txt");
  index.update();
  EXPECT_THAT(index.unreadable(), ElementsAre(Key("results_sent.txt")));
  EXPECT_EQ(index.of(521).fileWith("LL"), "results_sent.txt");
}

}  // namespace
}  // namespace culehmer::test
