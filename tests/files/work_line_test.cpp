#include "files/work_line.h"

#include <gmock/gmock.h>

namespace culehmer {
namespace {

using ::testing::AllOf;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::VariantWith;

const std::string kKey = "0123456789ABCDEF0123456789ABCDEF";

void expectWork(const std::string& line, const Assignment& assignment) {
  EXPECT_THAT(parseWorkLine(line), VariantWith<Assignment>(assignment)) << line;
}

void expectRefusal(const std::string& line, const std::string& cause, bool isMistake = true) {
  EXPECT_THAT(parseWorkLine(line),
              VariantWith<RefusedLine>(AllOf(Field(&RefusedLine::cause, HasSubstr(cause)),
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
  expectWork("Test=" + kKey + ",FFT2=4M,86243,75,1", {86243, kKey, 4 << 20});
  expectWork("Test=" + std::string(32, '7') + ",86243,75,1", {86243, std::string(32, '7'), 0});
}

TEST(WorkLine, SkipsCommentsAndHeaders) {
  for (const char* line : {"", " \t", "# Test=86243", "// x", R"(\\ x)", "; x", "[Worker #1]", "\x1A"}) {
    EXPECT_TRUE(std::holds_alternative<NoWork>(parseWorkLine(line))) << line;
  }
}

TEST(WorkLine, OtherWorkIsNoMistake) {
  expectRefusal("Factor=N/A,86243,70,71", "Factor= is not Lucas-Lehmer work", false);
  expectRefusal("pminus1=1,2,86243,-1,1000,20000", "not Lucas-Lehmer work", false);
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
  expectRefusal("86243", "does not start with Test=");
  expectRefusal(std::string("T\0e\0s\0t\0", 8), "UTF-16");
}

// 241 and 61 are primes, but nobody meant them.
TEST(WorkLine, NeverTestsAPieceOfAnExponentWithCommasInIt) {
  expectRefusal("Test=86,241", "commas");
  expectRefusal("Test=61,000,091", "look like the exponent");
}

}  // namespace
}  // namespace culehmer
