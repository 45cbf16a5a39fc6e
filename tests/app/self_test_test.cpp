#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "app/commands/commands.h"
#include "app/commands/known_residues.h"
#include "common/errors.h"
#include "engine/gmp/gmp_engine.h"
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

// With an exact engine for M30133, whose case is one of P−1.
class SelfTestOfFactoring : public ::testing::Test, public EngineSource {
 public:
  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& /*floor*/,
                               Workload /*workload*/) override {
    if (exponent > 30133) throw InputError("too large");
    return makeGmpEngine(exponent == 30133 ? actualExponent : exponent);
  }
  std::unique_ptr<Engine> openOther(std::uint64_t /*exponent*/, std::string_view /*first*/) override {
    return nullptr;
  }
  bool passOverLast() override { return false; }
  void rememberPassedOver() override {}

 protected:
  int run() {
    Settings settings;
    settings.longSelfTest = true;
    Console console(screen, screen);
    return selfTest(settings, *this, console);
  }

  std::uint64_t actualExponent = 30133;
  std::ostringstream screen;
};

TEST_F(SelfTestOfFactoring, PassesOnASoundEngine) {
  EXPECT_EQ(run(), kExitDone);
  EXPECT_THAT(screen.str(), HasSubstr("P-1: 1 passed, 0 failed, 6 skipped, of 7."));
}

TEST_F(SelfTestOfFactoring, FailsIfTheFactorIsMissed) {
  actualExponent = 127;
  EXPECT_EQ(run(), kExitFailure);
  EXPECT_THAT(screen.str(), HasSubstr("M30133: FAILED: the factor is missed, not 121765765553"));
}

TEST(KnownResidues, BothListsRiseThroughPrimes) {
  for (const auto cases : {shortSelfTest(), longSelfTest()}) {
    EXPECT_TRUE(std::ranges::is_sorted(cases, {}, &KnownResidue::exponent));
    for (const KnownResidue& known : cases) EXPECT_NO_THROW(parseExponent(std::to_string(known.exponent)));
  }
}

}  // namespace
}  // namespace culehmer::test
