#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "app/commands/commands.h"
#include "app/commands/known_residues.h"
#include "common/errors.h"
#include "math/numbers.h"
#include "support/faulty_engines.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

// The long test, on a "card" that has room for its first exponent, 22133, and no other.
class SelfTest : public ::testing::Test {
 protected:
  int run() {
    engines.beforeOpen = [this](std::uint64_t exponent, std::uint64_t /*length*/) {
      if (exponent > largest) throw InputError("too large");
    };
    Settings settings;
    settings.command = Command::kSelfTest;
    settings.longSelfTest = true;
    Console console(screen, screen);
    return selfTest(settings, engines, console);
  }

  std::uint64_t largest = 22133;
  FaultyEngines engines;
  std::ostringstream screen;
};

TEST_F(SelfTest, PassesOnASoundEngineAndCountsWhatItSkipped) {
  EXPECT_EQ(run(), kExitDone);
  EXPECT_THAT(screen.str(), HasSubstr("1 passed, 0 failed, 91 skipped, of 92."));
}

TEST_F(SelfTest, FailsOnAWrongResidue) {
  engines.faults = {{5000, [](FaultSite& site) { site.value += 1; }}};
  EXPECT_EQ(run(), kExitFailure);
  EXPECT_THAT(screen.str(), HasSubstr("not b3ed67a5d4be2a9f"));
}

TEST_F(SelfTest, FailsOnAFaultThatATestWouldRecoverFrom) {
  engines.faults = {{5000, [](FaultSite& site) { site.roundOff = 0.5; }}};
  EXPECT_EQ(run(), kExitFailure);
  EXPECT_THAT(screen.str(), HasSubstr("only after a fault"));
}

TEST_F(SelfTest, FailsOnAFaultThatOnlyTheChecksumsSaw) {
  engines.canChecksum = true;
  engines.faults = {{5000, [](FaultSite& site) { site.value += 1; }}};
  EXPECT_EQ(run(), kExitFailure);
  EXPECT_THAT(screen.str(), HasSubstr("only after a fault"));
}

TEST_F(SelfTest, PassesWhereALengthWasMerelyTooShort) {
  engines.faults = {{1, [](FaultSite& site) { site.roundOff = site.length == 1024 ? 0.45 : 0.1; }, true}};
  EXPECT_EQ(run(), kExitDone);
}

TEST_F(SelfTest, FailsIfNothingCouldRun) {
  largest = 0;
  EXPECT_EQ(run(), kExitFailure);
}

TEST(KnownResidues, BothListsRiseThroughPrimes) {
  for (const auto cases : {shortSelfTest(), longSelfTest()}) {
    EXPECT_TRUE(std::ranges::is_sorted(cases, {}, &KnownResidue::exponent));
    for (const KnownResidue& known : cases) EXPECT_NO_THROW(parseExponent(std::to_string(known.exponent)));
  }
}

}  // namespace
}  // namespace culehmer::test
