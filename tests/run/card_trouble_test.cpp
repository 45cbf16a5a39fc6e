// Whole tests on a card that another program fills, or on which some plans fail.
#include <gmock/gmock.h>

#include "kinds/prp/prp.h"
#include "kinds/test_bench.h"
#include "run/card/engine_chooser.h"
#include "support/reference.h"
#include "support/stops.h"
#include "tests/cufftbench/made_up_family.h"
#include "tests/engine/host/fickle_device.h"

namespace culehmer::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Its short plans hold any exponent. The `refused` ones do not compile, and a variant is any text.
class TroubledFamily final : public MadeUpFamily {
 public:
  TroubledFamily(std::string_view name, double microseconds)
      : MadeUpFamily(
            traitsOf(name),
            {{kK, 9999, microseconds}, {2 * kK, 9999, microseconds + 1}, {3 * kK, 9999, microseconds + 2}}) {}

  [[nodiscard]] bool isVariant(std::string_view /*text*/) const override { return true; }
  [[nodiscard]] bool variantRunsOn(std::uint64_t /*length*/, std::string_view /*variant*/,
                                   const gpu::DeviceInfo& /*card*/) const override {
    return true;
  }

  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t length, std::string_view variant,
                                             std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                             Workload workload) const override {
    opened.push_back(lengthName(length) + ' ' + std::string(variant));
    if (refusesAll || opened.back() == refused) throw PlanRefused("it does not compile\nand here is the log");
    if (squaresWrongly) return std::make_unique<WrongEngine>(name(), length, exponent, 0us, false);
    return MadeUpFamily::open(length, variant, std::move(device), exponent, workload);
  }

  std::string refused;
  bool refusesAll = false;
  bool squaresWrongly = false;
  mutable std::vector<std::string> opened;

 private:
  struct WrongEngine final : MadeUpEngine {
    using MadeUpEngine::MadeUpEngine;
    BatchReport square(Register x, std::uint64_t count) override { return squareMinusTwo(x, count, 0); }
  };

  static FamilyTraits traitsOf(std::string_view name) {
    FamilyTraits traits = madeUpTraits(name);
    traits.fewestBits = 0;
    return traits;
  }
};

// No time passes but in its sleeps. The game leaves the card after an hour of them.
class CardTrouble : public testing::Test, public UserLink {
 public:
  bool stopRequested() override { return slept >= stopAt; }
  LoopSettings loopSettings() override { return {.checkpointIterations = 250}; }
  void started(const Progress& progress) override { lastEngine = progress.engine; }
  void report(const Progress& /*progress*/) override {}
  void warn(const std::string& line) override { warnings.push_back(line); }

  void say(const std::string& line) override {
    if (!gameStartsOn.empty() && line.starts_with(gameStartsOn)) startGame();
  }

  bool sleep(Seconds time) override {
    slept += time;
    if (slept >= gameEnd) device->takenBytes = 0;
    return !stopRequested();
  }

 protected:
  static constexpr std::uint64_t kExponent = 1277;

  void startGame() {
    device->takenBytes = device->card.memoryBytes;
    gameEnd = slept + 1h;
  }

  // As a new process would.
  void restart() {
    const auto open = [this](std::string_view /*name*/) {
      if (device->takenBytes != 0) throw CardBusy("there is no memory for a context");
      return device;
    };
    engines.reset();
    card.emplace("0", open, CardWait{[this](Seconds time) { return sleep(time); }, warner()});
    engines.emplace(
        request, Families{&fast, &slow}, *card, [this](const std::string& line) { notices.push_back(line); },
        folder.path());
    fast.opened.clear();
  }

  // Nothing if it was stopped.
  std::optional<PrpResult> runTest() {
    if (!engines) restart();
    const Folder saves;
    PrpStore store(prpSaves({saves.path(), kExponent}), warner());
    ProofStore terms({saves.path(), kExponent}, warner());
    return unlessStopped(
        [&] { return runPrpTest({kExponent, {}, 2}, store, terms, engines.value(), *this); });
  }

  void expectRightResultOn(std::string_view engine) {
    const PrpResult result = runTest().value();
    EXPECT_EQ(result.residue, trueFermatResidue(kExponent));
    EXPECT_EQ(result.proof.power, 2U);
    EXPECT_EQ(lastEngine, engine);
  }

  Folder folder;
  EngineRequest request{.length = kK};  // or so small an exponent would be the CPU's
  TroubledFamily fast{"fast", 1};
  TroubledFamily slow{"slow", 10};
  std::shared_ptr<FickleDevice> device = std::make_shared<FickleDevice>();
  std::optional<Card> card;
  std::optional<EngineChooser> engines;
  std::vector<std::string> warnings, notices;
  std::string lastEngine, gameStartsOn;
  Seconds slept{}, gameEnd{}, stopAt = 1000h;
};

TEST_F(CardTrouble, AnHourOfNoMemoryIsWaitedOutAtTheStartBeforeAProofAndBetweenTests) {
  startGame();
  gameStartsOn = "Building and verifying";
  expectRightResultOn("fast");
  gameStartsOn.clear();
  startGame();
  expectRightResultOn("fast");
  EXPECT_EQ(slept, 3h);
  EXPECT_THAT(
      warnings,
      ElementsAre(HasSubstr("waiting until card 0 is free"),
                  HasSubstr("0 MiB are free; waiting until the card is free, to go on from iteration 1277"),
                  HasSubstr("to go on from iteration 0")));
  EXPECT_THAT(notices, IsEmpty());
}

TEST_F(CardTrouble, AStopEndsTheWaitForACardOrForItsMemory) {
  startGame();
  stopAt = 1min;
  EXPECT_FALSE(runTest());
  stopAt = 1000h;
  expectRightResultOn("fast");
  startGame();
  stopAt = slept + 1min;
  EXPECT_FALSE(runTest());
  EXPECT_EQ(slept, stopAt);
}

TEST_F(CardTrouble, ACardThatFailsAsItOpensIsLostAndNotMissing) {
  Card broken("0", [](std::string_view /*name*/) -> std::shared_ptr<gpu::Device> { throw CardLost("ECC"); });
  EXPECT_THROW(static_cast<void>(broken.find()), CardLost);
}

TEST_F(CardTrouble, ASearchedPlanThatIsRefusedGivesWayToTheBuiltInOneForGood) {
  folder.write("host tuning.txt", "cuLehmer tuning 1\nfast 1K 9999 1 odd\n");
  fast.refused = "1K odd";
  expectRightResultOn("fast");
  EXPECT_THAT(warnings, ElementsAre("it does not compile"));
  EXPECT_THAT(notices, ElementsAre("The plan for fast 1K has failed on this card. Using the built-in one."));

  restart();
  expectRightResultOn("fast");
  EXPECT_THAT(fast.opened, testing::Each("1K usual"));
  EXPECT_THAT(notices.back(), HasSubstr("host failed.txt\" are passed over"));

  device->card.driverVersion = "99.0";
  restart();
  expectRightResultOn("fast");
  EXPECT_EQ(fast.opened.at(0), "1K odd");
}

TEST_F(CardTrouble, AnEngineThatComputesWronglyGivesWayToOneThatPasses) {
  fast.squaresWrongly = true;
  expectRightResultOn("slow");
  EXPECT_THAT(fast.opened, testing::SizeIs(5));
  restart();
  expectRightResultOn("slow");
  EXPECT_THAT(fast.opened, IsEmpty());
  EXPECT_EQ(engines.value().openOther(kExponent, "slow")->length(), 2 * kK);
}

TEST_F(CardTrouble, AnEngineIsGivenUpAfterTwoLengths) {
  fast.refusesAll = true;
  slow.refused = "1K usual";
  expectRightResultOn("slow");
  EXPECT_THAT(fast.opened, ElementsAre("1K usual", "2K usual"));
  EXPECT_THAT(notices, testing::Contains("FFT length 1K has failed on this card. Using 2K."));
}

TEST_F(CardTrouble, WhereAllFailTheRunEndsAndNoPlanIsBlamed) {
  fast.squaresWrongly = slow.squaresWrongly = true;
  EXPECT_THAT([&] { runTest(); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("giving up")));
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST_F(CardTrouble, ACheckOfTheCardIsNotSparedAPlanThatFails) {
  fast.refusesAll = true;
  expectRightResultOn("slow");
  restart();
  engines.value().keepToCard();
  EXPECT_THROW(runTest(), PlanRefused);
}

}  // namespace
}  // namespace culehmer::test
