#include "work/results.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "common/errors.h"
#include "common/identity.h"
#include "kinds/ll/ll_kind.h"
#include "platform/primenet_port.h"
#include "work/results_index.h"

namespace culehmer {
namespace {

constexpr std::time_t kWhen = 1767323045;
const LlResult kComposite{
    .exponent = 200003, .res64 = 0x291c61000b8a46e8, .shift = 28175, .ran = {.length = 10240}};
const LlResult kPrime{.exponent = 216091,
                      .isPrime = true,
                      .shift = 101560,
                      .ran = {.length = 14336, .errors = {.jacobi = 1, .roundOff = 2, .checksum = 20}}};

std::string programAndTime() {
  return fmt::format(
      R"("program":{{"name":"cuLehmer","version":"{}","port":{}}},"timestamp":"2026-01-02 03:04:05")",
      kVersion, platform::kPrimeNetPort);
}

TEST(Results, JsonIsPrimeNets) {
  EXPECT_EQ(
      jsonResult(kComposite, "AB", kWhen),
      R"({"status":"C","exponent":200003,"worktype":"LL","res64":"291c61000b8a46e8","fft-length":10240,)"
      R"("shift-count":28175,"error-code":"00000000","errors":{"Roundoff":0,"Jacobi":0,"checksum":0},)" +
          programAndTime() + R"(,"aid":"AB"})");
  EXPECT_EQ(jsonResult(kPrime, "", kWhen),
            R"({"status":"P","exponent":216091,"worktype":"LL","fft-length":14336,"shift-count":101560,)"
            R"("error-code":"0000021F","errors":{"Roundoff":2,"Jacobi":1,"checksum":20},)" +
                programAndTime() + "}");
}

TEST(Results, TextIsCudaLucassWithOurName) {
  EXPECT_EQ(textResult(kComposite, "AB"),
            fmt::format("M( 200003 )C, 0x291c61000b8a46e8, offset = 28175, n = 10K, cuLehmer v{}, AID: AB",
                        kVersion));
  EXPECT_EQ(textResult(kPrime, ""),
            fmt::format("M( 216091 )P, offset = 101560, n = 14K, cuLehmer v{}", kVersion));
}

TEST(Results, CreditComesBeforeTheKeyAndStaysText) {
  const Credit credit{.user = parseCreditName("Ren\xE9 \"R\""), .computer = R"(,"aid":)"};
  const std::string line = withKey(withCredit(R"({"a":1,"aid":"AB"})", credit), "CD");
  EXPECT_EQ(line, R"({"a":1,"user":"Ren\u00e9 \"R\"","computer":",\"aid\":","aid":"CD"})");
  EXPECT_EQ(withKey(withCredit("M( 13 )P, AID: AB", {"me", "pc"}), ""), "UID: me/pc, M( 13 )P");
  EXPECT_EQ(withCredit("M( 13 )P", {"me", ""}), "UID: me, M( 13 )P");
}

TEST(Results, CreditNeverPassesForAnotherProgram) {
  for (const char* name : {"Prime95", "a\"prpll", "CUDALucas v2.06", "a\x1b"}) {
    EXPECT_THROW(parseCreditName(name), InputError) << name;
  }
  EXPECT_EQ(parseCreditName("prpll-box"), "prpll-box");
}

TEST(Results, AreReadBackInBothFormats) {
  for (const std::string& line : {jsonResult(kPrime, "AB", kWhen), textResult(kPrime, "AB")}) {
    const RecordedResult result =
        parseResult(withCredit(line, {"me", "pc"}), textVerdictsOf(builtInKinds())).value();
    EXPECT_EQ(result.assignment, (Assignment{216091, "AB", 0, "LL"}));
    EXPECT_TRUE(result.isPrime);
  }
  // PrimeNet gives the search for factors before a test the same key as the test.
  for (const char* line :
       {R"({"exponent":11,"worktype":"P-1","aid":"AB"})", R"({"worktype":"LL"})", "{", "M( 11 )"}) {
    EXPECT_FALSE(parseResult(line, textVerdictsOf(builtInKinds()))) << line;
  }
}

TEST(Results, ErrorCountsStopAtTheTopOfTheirBits) {
  EXPECT_EQ((ErrorCounts{1, 2, 3, 4, true}.code()), 0x04034210U);
  EXPECT_EQ((ErrorCounts{99, 99, 99, 99, false}.code()), 0x3F0F3FF0U);
}

}  // namespace
}  // namespace culehmer
