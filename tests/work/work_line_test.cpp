#include "work/work_line.h"

#include <gmock/gmock.h>

#include "kinds/kind.h"

namespace culehmer {
namespace {

using ::testing::AllOf;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::VariantWith;

const std::string kKey = "0123456789ABCDEF0123456789ABCDEF";

WorkLine parse(const TextLine& line) { return parseWorkLine(line, grammarOf(builtInKinds())); }

// As the second line of a file, where it does not decide the file's encoding.
WorkLine parse(const std::string& line) {
  const std::string bytes = "#\n" + line + '\n';
  LineReader reader(bytes, "");
  reader.next();
  return parse(reader.next().value());
}

void expectWork(const std::string& line, Assignment assignment) {
  if (assignment.worktype.empty()) assignment.worktype = "LL";
  EXPECT_THAT(parse(line), VariantWith<Assignment>(assignment)) << line;
}

void expectRefusal(const std::string& line, const std::string& cause, bool isMistake = true) {
  EXPECT_THAT(parse(line), VariantWith<RefusedLine>(AllOf(Field(&RefusedLine::cause, HasSubstr(cause)),
                                                          Field(&RefusedLine::isMistake, isMistake))))
      << line;
}

TEST(WorkLine, TakesEveryWayOfWritingAnExponent) {
  for (const char* line :
       {"Test=86243", "  tEsT = 86243\t", "DoubleCheck=N/A,86243,75,1", "Test=n/a , 86243 , 75 , 1",
        "Test=0,86243,75,1", "Test=75,1,86243", "Test=86243 // note", "Test=86243#caf\xE9",
        R"(Test=86243 \\ note)", "Test=86243,0K", "Test\xC2\xA0=86243", "\xEF\xBB\xBFTest=86243"}) {
    expectWork(line, {.exponent = 86243});
  }
  expectWork("Test=0,2", {.exponent = 2});
  expectWork("Test=7,75,1", {.exponent = 7});
  expectWork("Test=4294967291", {.exponent = 4294967291});
}

TEST(WorkLine, TakesKeysAndLengthsInAnyOrder) {
  expectWork("DoubleCheck=" + kKey + ",86243,75,1", {86243, kKey, 0});
  expectWork("Test=8k,86243," + kKey, {86243, kKey, 8192});
  expectWork("Test=" + kKey + ",FFT2=4M,86243,75,1",
             {.exponent = 86243, .id = kKey, .length = 4 << 20, .lengthIsAdvice = true});
  expectWork("Test=" + std::string(32, '7') + ",86243,75,1", {86243, std::string(32, '7'), 0});
}

TEST(WorkLine, SkipsCommentsAndHeaders) {
  for (const char* line : {"", " \t", "# Test=86243", "// x", R"(\\ x)", "; x", "[Worker #1]", "\x1A"}) {
    EXPECT_TRUE(std::holds_alternative<NoWork>(parse(line))) << line;
  }
}

TEST(WorkLine, OtherWorkIsNoMistake) {
  expectRefusal("Factor=N/A,86243,70,71", "Factor= is not a primality test", false);
  expectRefusal("pplus1=1,2,86243,-1,1000,20000,1", "not a primality test", false);
  expectRefusal("pminus1=1,2,4096,1,1000,20000", "not a Mersenne number", false);
}

TEST(WorkLine, NamesEachMistake) {
  expectRefusal("Test=86241", "2^3 - 1 divides 2^86241 - 1");
  expectRefusal("Test=4294967311", "a prime from 2 to 4294967291");
  expectRefusal("Test=99999999999999999999999", "a prime from 2 to");
  expectRefusal("Test=1", "a prime from 2 to");
  expectRefusal("Test=M86243", "\"M86243\" is not a number");
  expectRefusal("Test=86243,", "empty");
  expectRefusal("Test=86243,1.5M", "FFT length");
  expectRefusal("Test=N/A", "no exponent");
  expectRefusal("Test=86243,216091", "look like the exponent");
  expectRefusal("Test=" + kKey + "," + kKey + ",86243", "two assignment keys");
  expectRefusal(R"(Test=a"b,86243)", "is not a number");
  expectRefusal("Tset=86243", "does not start with Test=");
  expectRefusal(std::string("T\0e\0s\0t\0", 8), "UTF-16");
}

TEST(WorkLine, TakesPrpAndCertLines) {
  for (const char* line :
       {"PRP=1,2,86243,-1", "prpdc = N/A, 1, 2, 86243, -1, 75, 0.0", "PRP=0,1,2,86243,-1,75,0,3,1",
        "PRP=1,2,86243,-1,75,0,3,5", R"(PRP=1,2,86243,-1,"")"}) {
    expectWork(line, {.exponent = 86243, .worktype = "PRP-3"});
  }
  expectWork("PRP=" + kKey + R"(,FFT2=8K,1,2,29,-1,99,0,3,5,"233, 01103")",
             {29, kKey, 8192, "PRP-3", {"233", "1103"}, {}, true});
  expectWork("CERT=" + kKey + ",1,2,86243,-1,337", {86243, kKey, 0, "Cert", {}, {{"squarings", 337}}});
}

TEST(WorkLine, OtherKindsOfPrpAreNoMistake) {
  expectRefusal("PRP=N/A,3,2,86240,1", R"("3,2,86240,1" is not a Mersenne number)", false);
  expectRefusal("Cert=N/A,1,3,86243,-1,100", "is not a Mersenne number", false);
  expectRefusal("PRP=1,2,86243,-1,75,0,5,1", R"(the PRP base is "5")", false);
  expectRefusal("PRPDC=1,2,86243,-1,75,0,3,4", R"(the residue type is "4")", false);
  expectRefusal(R"(PRP=1,2,11,-1,75,0,3,1,"23")", "only 5, with known factors", false);
}

TEST(WorkLine, NamesEachMistakeInPrpAndCertLines) {
  expectRefusal("PRP=86243,75", "expected PRP=[key,]1,2,p,-1");
  expectRefusal("PRP=1,2,86241,-1", "is not prime");
  expectRefusal("PRP=1,2,2,-1", "M2 is 3");
  for (const std::string factor : {"47", "0", "1", "-23", "2 3"}) {
    expectRefusal("PRP=1,2,11,-1,\"" + factor + '"', '"' + factor + "\" is not a factor of M11");
  }
  expectRefusal(R"(PRP=1,2,11,-1,"23,23")", "given twice");
  expectRefusal(R"(PRP=1,2,11,-1,"23,89")", "leave nothing");
  expectRefusal(R"(PRP=1,2,11,-1,"23)", "the known factors come last");
  expectRefusal("Cert=1,2,86243,-1", "expected Cert=");
  expectRefusal("Cert=1,2,86243,-1,0", "a whole number from 1");
}

// 241 and 61 are primes, but nobody meant them.
TEST(WorkLine, NeverTestsAPieceOfAnExponentWithCommasInIt) {
  expectRefusal("Test=86,241", "commas");
  expectRefusal("Test=61,000,091", "look like the exponent");
}

TEST(WorkLine, RefusesWhatASlipHasMadeAmbiguous) {
  expectRefusal("Test=" + kKey + "82589939,79,1", "not 40; is a comma missing?");
  expectRefusal("Test=8258993e,79,1", R"("8258993e" is neither a number nor an assignment key)");
  expectRefusal("Test=" + kKey.substr(0, 31) + ",86243,75,1", "not 31");
  expectRefusal("PRP=" + kKey + "1,2,86243,-1,75,0", "is a comma missing?");
  expectRefusal("Test=" + kKey + ",79,1", "the exponent seems to be missing");
  expectRefusal("Test=4096k,79,0", "the exponent seems to be missing");
  expectRefusal("Test=127979,1", "could be 1279,79");  // both are prime
  expectRefusal("Test=1279,37,79,1", "too many numbers");
  expectWork("Test=86243,1", {.exponent = 86243});
}

TEST(WorkLine, TakesWhatOtherProgramsWrite) {
  for (const char* line :
       {"86243", " 86243 # mine", "AdvancedTest=86243", "Test=EXT=001,86243,75.5,1", "Test=86243,75",
        "Test=86243 ;mine", "Test=FFT2=4608,86243,75,1", "Test=86243\xA0"}) {
    expectWork(line, {.exponent = 86243});
  }
  for (const char* line : {"B1=4000,B2=90000;PRP=N/A,1,2,1279,-1,64,0", "b2 = 90000 ; PRP=1,2,1279,-1",
                           "PRP=1,2,1279,-1,64", "PRP=1279", "PRP=N/A,1279", "PRP=1,2,1279,-1,64,0,3"}) {
    expectWork(line, {.exponent = 1279, .worktype = "PRP-3"});
  }
  expectRefusal("B1=4000;ECM2=1,2,1279,-1,64,2", "ECM2= is not a primality test", false);
}

TEST(WorkLine, KnowsWhetherPMinus1IsStillToDo) {
  expectWork("Test=0,86243,75,0", {.exponent = 86243, .hasPrelude = true, .factoring = {75, 2}});
  expectWork("B2=5e6;DoubleCheck=70,86243,0",
             {.exponent = 86243, .hasPrelude = true, .factoring = {70, 1, 0, 5000000}});
  expectWork("PRP=1,2,86243,-1,75,1.3",
             {.exponent = 86243, .worktype = "PRP-3", .hasPrelude = true, .factoring = {75, 1.3}});
}

TEST(WorkLine, MarksPMinus1AsDoneAndChangesNothingElse) {
  const Kinds kinds = builtInKinds();
  EXPECT_EQ(kindNamed(kinds, "LL").withoutPrelude("  B1=10;Test=0,86243,0,0 , 8K ; 0 # 0"),
            "  B1=10;Test=0,86243,0,1 , 8K ; 0 # 0");
  EXPECT_EQ(kindNamed(kinds, "PRP-3").withoutPrelude("PRP=" + kKey + R"(,1,2,11,-1,2,1.5,3,5,"23")"),
            "PRP=" + kKey + R"(,1,2,11,-1,2,0,3,5,"23")");
  const std::string digits(32, '7');
  EXPECT_EQ(kindNamed(kinds, "LL").withoutPrelude("Test=86243,70,0," + digits), "Test=86243,70,1," + digits);
}

TEST(WorkLine, TakesTheLinesOfPMinus1) {
  expectWork("PFactor=" + kKey + ",1,2,86243,-1,75.5,1.3",
             {.exponent = 86243, .id = kKey, .worktype = "P-1", .factoring = {75.5, 1.3}});
  expectWork("Pfactor=86243,75,0", {.exponent = 86243, .worktype = "P-1", .factoring = {75, 2}});
  expectWork("b1 = 4000 ;Pfactor=N/A,8K,1,2,86243,-1,75,200", {.exponent = 86243,
                                                               .length = 8192,
                                                               .worktype = "P-1",
                                                               .parameters = {{"b1", 4000}},
                                                               .factoring = {75, 100, 4000}});
  expectWork(R"(pminus1=0,1,2,11,-1,1e9,1E13,60,5000,"23")",
             {.exponent = 11,
              .worktype = "P-1",
              .factors = {"23"},
              .parameters = {{"b1", 1'000'000'000}, {"b2", 10'000'000'000'000}},
              .factoring = {60, std::nullopt, 1'000'000'000, 10'000'000'000'000}});
  EXPECT_EQ(std::get<Assignment>(parse("Pminus1=1,2,11,-1,500,0")).factoring.b2, 50'000U);
  EXPECT_EQ(std::get<Assignment>(parse("Pminus1=1,2,11,-1,500,7")).factoring.b2, 500U);
}

TEST(WorkLine, NamesEachMistakeInBounds) {
  expectRefusal("Pminus1=1,2,11,-1,0,100", "B1 must be a whole number from 2 to 1000000000");
  expectRefusal("Pminus1=1,2,11,-1,1M,30000000,77", R"(not "1M")");
  expectRefusal("Pminus1=1,2,11,-1,100,-5", "B2 must be");
  expectRefusal("Pminus1=1,2,11,-1,100", "expected Pminus1=");
  expectRefusal("Pminus1=1,2,11,-1,1,000,000,30,000,000", "expected Pminus1=");
  expectRefusal("B1=5;Pminus1=1,2,11,-1,100,200", "given twice");
  expectRefusal("Pfactor=1,2,11,-1,50000,1000000", "bits of trial factoring");
  expectRefusal("Pfactor=1,2,11,-1", "expected Pfactor=");
  expectRefusal("B1=100,B1=200;Pfactor=1,2,11,-1,60,1", "expected bounds such as");
  expectRefusal("B1=100,B2=50;Test=1277,60,0", "B2 = 50 is below B1 = 100");
}

TEST(WorkLine, OnlyACommentMayBeOverLong) {
  expectWork("Test=11 #" + std::string(kLongestLine, 'x'), {.exponent = 11});
  expectRefusal("Test=" + std::string(kLongestLine, '1'), "longer than the limit of 100000 bytes");
}

TEST(WorkLine, NamesTheEncodingOfWhatItCannotRead) {
  expectRefusal(
      "PRP=1,2,11,\xE2\x88\x92"
      "1",
      "read as UTF-8");
  expectRefusal(
      "PRP=1,2,11,\x96"
      "1",
      "read as Latin-1");
  const std::string mixed = "\xFF\xFETest=11\n";
  EXPECT_THAT(parse(LineReader(mixed, "").next().value()),
              VariantWith<RefusedLine>(Field(&RefusedLine::cause, HasSubstr("the file is UTF-16"))));
}

}  // namespace
}  // namespace culehmer
