#include "run/card/engine_chooser.h"

#include <gmock/gmock.h>

#include "engine/cufft/cufft_family.h"
#include "engine/fused/fused_family.h"
#include "tests/cufftbench/made_up_family.h"
#include "tests/engine/host/fickle_device.h"
#include "tests/support/folder.h"

namespace culehmer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class EngineChooserTest : public testing::Test {
 protected:
  EngineChooser chooser(const EngineRequest& request = {}) {
    const auto open = [this](std::string_view name) -> std::shared_ptr<gpu::Device> {
      ++openings;
      if (!card || name != "0") throw gpu::Unavailable("there is no such card");
      return card;
    };
    return {request, families, owner.emplace(request.card(), open),
            [this](const std::string& line) { notices.push_back(line); }, folder.path()};
  }

  std::string opened(const EngineRequest& request, std::uint64_t exponent, std::uint64_t longerThan = 0) {
    const auto engine = chooser(request).open(exponent, {longerThan}, {});
    return std::string(engine->name()) + ' ' + lengthName(engine->length());
  }

  static EngineRequest cufft(std::uint64_t length = 0) { return {.name = "cufft", .length = length}; }

  Folder folder;
  Families families{&fusedFamily(), &cufftFamily()};
  std::optional<Card> owner;
  int openings = 0;
  std::shared_ptr<FickleDevice> card = std::make_shared<FickleDevice>();
  std::vector<std::string> notices;
};

TEST_F(EngineChooserTest, LeavesTinyExponentsToTheCpuUnasked) {
  EXPECT_EQ(opened({}, 9689), "gmp 0K");
  EXPECT_EQ(opened({}, 50021), "fused 4K");
  EXPECT_THAT(notices, IsEmpty());
  EXPECT_EQ(opened(cufft(), 127), "gmp 0K");
  EXPECT_THAT(notices, ElementsAre(HasSubstr("on the CPU")));
}

TEST_F(EngineChooserTest, WithNoCardSaysWhyOnceAndStopsAtLargeExponents) {
  card.reset();
  EngineChooser engines = chooser();
  EXPECT_EQ(engines.open(86243, {}, {})->name(), "gmp");
  EXPECT_EQ(engines.open(4999999, {}, {})->name(), "gmp");
  EXPECT_THAT(notices, ElementsAre(HasSubstr("there is no such card")));
  EXPECT_THAT([&] { engines.open(5000011, {}, {}); }, ThrowsMessage<InputError>(HasSubstr("--engine gmp")));
  EXPECT_THROW(chooser(cufft()), InputError);
  EXPECT_EQ(opened({.name = "gmp", .device = "3"}, 5000011), "gmp 0K");
}

TEST_F(EngineChooserTest, RefusesACardOrALengthThatIsNotThere) {
  EXPECT_THAT([&] { chooser({.device = "1"}); }, ThrowsMessage<InputError>(HasSubstr("card 1")));
  EXPECT_THAT([&] { chooser(cufft(11 * kK)); }, ThrowsMessage<InputError>(HasSubstr("try 10K or 12K")));
  EXPECT_THAT([&] { chooser(cufft(5)); }, ThrowsMessage<InputError>(HasSubstr("try 1K")));
  EXPECT_THAT(([&] { chooser({.name = "fused", .length = 7776 * kK}); }),
              ThrowsMessage<InputError>(HasSubstr("try 7680K or 8192K")));
}

TEST_F(EngineChooserTest, KeepsAForcedLengthOnlyWhereItIsSafe) {
  EXPECT_EQ(opened({.length = 14 * kK}, 216091), "cufft 14K");
  EXPECT_THAT(notices, IsEmpty());
  EXPECT_NE(opened(cufft(8 * kK), 216091), "cufft 8K");
  EXPECT_NE(opened(cufft(4096 * kK), 216091), "cufft 4096K");
  EXPECT_THAT(notices, ElementsAre(HasSubstr("8K is too short"), HasSubstr("4096K is too long")));
  EXPECT_GT(chooser(cufft(14 * kK)).open(216091, {14 * kK}, {})->length(), 14 * kK);
}

TEST_F(EngineChooserTest, TakesAWorkLinesLengthOnTheCardThatItHas) {
  EngineChooser engines = chooser(cufft());
  EXPECT_EQ(engines.withLength(14 * kK)->open(216091, {}, {})->length(), 14 * kK);
  EXPECT_NE(engines.open(216091, {}, {})->length(), 14 * kK);
  EXPECT_THROW(static_cast<void>(engines.withLength(11 * kK)), UnfitWork);
  EXPECT_EQ(openings, 1);
}

TEST_F(EngineChooserTest, RefusesWhatTheCardHasNoMemoryForWithTheNumbers) {
  const MadeUpFamily family(madeUpTraits("made-up"), {{7680 * kK, 143000000, 100}});
  families = {&family};
  card->card.memoryBytes = std::size_t{100} << 20;
  EXPECT_THAT(
      [&] { opened({}, 136279841); },
      ThrowsMessage<InputError>(HasSubstr("180 MiB of the card's memory, at made-up 7680K, and 100 MiB")));
  card->card.memoryBytes = std::size_t{400} << 20;
  const auto openForProof = [&] { chooser().open(136279841, {}, {.registers = 11, .multiplies = true}); };
  EXPECT_THAT(openForProof, ThrowsMessage<UnfitWork>(HasSubstr("450 MiB")));
}

TEST_F(EngineChooserTest, SparesTheBitsThatAWorkloadAsksForEvenAtAForcedLength) {
  const MadeUpFamily family(madeUpTraits("made-up"),
                            {{10 * kK, 200000, 1}, {11 * kK, 220000, 2}, {12 * kK, 240000, 3}});
  families = {&family};
  for (const EngineRequest& request : {EngineRequest{}, EngineRequest{.length = 10 * kK}}) {
    for (const auto& [bits, kilowords] : {std::pair{0.9, 10U}, std::pair{1.0, 11U}, std::pair{2.7, 12U}}) {
      EXPECT_EQ(chooser(request).open(190027, {}, {.spareBits = bits})->length(), kilowords * kK);
      EXPECT_EQ(chooser(request).outlook(190027, {}, {.spareBits = bits}).microseconds, kilowords - 9);
    }
  }
  EXPECT_THAT(notices, IsEmpty());
}

TEST_F(EngineChooserTest, GivesTheOutlookOfTheCardOrOfTheCpuThatStandsIn) {
  const EngineOutlook onCard = chooser().outlook(136279841, {}, {.keepsSpectra = true, .spareBits = 2.4});
  EXPECT_EQ(onCard.totalBytes, card->info().memoryBytes);
  EXPECT_NEAR(static_cast<double>(onCard.slotBytes), 8 * 136279841 / 15.5, 3e6);
  EXPECT_GT(onCard.engineBytes, 4 * onCard.slotBytes);
  EXPECT_EQ(onCard.mostTerms, 2048U);
  card.reset();
  EXPECT_GT(chooser().outlook(86243, {}, {}).slotBytes, 0U);
  EXPECT_THROW(chooser().outlook(136279841, {}, {}), NoCard);
}

TEST_F(EngineChooserTest, NeverTurnsToTheCpuForALostCard) {
  EngineChooser engines = chooser();
  EXPECT_EQ(engines.open(50021, {}, {})->name(), "fused");
  card->lose();
  EXPECT_THROW(engines.open(50021, {}, {}), CardLost);
}

TEST_F(EngineChooserTest, TakesAnyFamilyThatIsRegistered) {
  const MadeUpFamily family(madeUpTraits("made-up"), {{11 * kK, 240000, 1}, {22 * kK, 480000, 2}});
  families = {&fusedFamily(), &family, &cufftFamily()};
  EXPECT_EQ(opened({}, 216091), "made-up 11K");
  EXPECT_EQ(opened({.name = "made-up"}, 400009), "made-up 22K");
  EXPECT_EQ(opened({.length = 11 * kK}, 216091), "made-up 11K");
  EXPECT_EQ(chooser().openOther(216091, "fused")->name(), "made-up");
  EXPECT_EQ(chooser().openOther(50021, "made-up")->name(), "fused");
  EXPECT_THAT(notices, IsEmpty());
  EXPECT_THAT([&] { opened({.name = "made-up"}, 6972593); },
              ThrowsMessage<UnfitWork>(
                  HasSubstr("made-up engine has no length for M6972593 on this card; try --engine fused")));
}

TEST_F(EngineChooserTest, GivesASecondOpinionFromAnotherEngine) {
  EngineChooser engines = chooser();
  EXPECT_EQ(engines.openOther(50021, "fused")->name(), "cufft");
  EXPECT_EQ(engines.openOther(50021, "cufft")->name(), "fused");
  EXPECT_EQ(engines.openOther(9689, "cufft")->name(), "gmp");
  EXPECT_EQ(engines.openOther(2271952979, "cufft"), nullptr);
}

TEST_F(EngineChooserTest, ConfirmsAPrimeOnTheOtherOfFusedAndHybrid) {
  families = builtInFamilies();
  EngineChooser engines = chooser();
  EXPECT_EQ(engines.openOther(60013, "fused")->name(), "hybrid");
  EXPECT_EQ(engines.openOther(60013, "hybrid")->name(), "fused");
}

TEST_F(EngineChooserTest, UsesTheTuningFileAndPassesOverABadOne) {
  const std::string usual = opened(cufft(), 216091);
  folder.write("host tuning.txt",
               "cuLehmer tuning 1\n" + usual + " 230000 9000 usual\ncufft 27K 500000 8000 usual\n");
  EXPECT_EQ(opened(cufft(), 216091), "cufft 27K");
  folder.write("host tuning.txt", "cuLehmer tuning 1\ncufft 27K\n");
  EXPECT_EQ(opened(cufft(), 216091), usual);
  EXPECT_THAT(notices, ElementsAre(HasSubstr("line 2")));
}

TEST_F(EngineChooserTest, TakesNoLengthFromCudaLucasThatIsUnsafeOrForASlowerEngine) {
  const std::string usual = opened(cufft(), 216091);
  folder.write("host fft.txt", "Device host\n\n  fft    max exp  ms/iter\n    3    9999999   0.0001\n11\n");
  EXPECT_EQ(opened(cufft(), 216091), usual);
  EXPECT_EQ(opened({}, 50021), "fused 4K");
}

}  // namespace
}  // namespace culehmer::test
