// The choice on a card that the built-in times were not measured on.
#include <gmock/gmock.h>

#include <future>

#include "cufftbench/measure/race.h"
#include "run/card/engine_chooser.h"
#include "tests/cufftbench/made_up_family.h"
#include "tests/cufftbench/varied_family.h"
#include "tests/engine/host/fickle_device.h"
#include "tests/support/folder.h"

namespace culehmer::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::uint64_t kExponent = 50021;
constexpr const char* kFile = "GeForce tuning.txt";

class CardTuningTest : public testing::Test {
 protected:
  CardTuningTest() {
    device->card.name = "GeForce";
    device->card.fp32PerFp64 = 64;
  }

  // By their tables the two are alike, and a test takes 10 minutes. So the one without doubles is the
  // favourite.
  void makeFamilies(std::chrono::microseconds doublesDelay, std::chrono::microseconds singlesDelay,
                    double ratedMicroseconds = 12'000) {
    const std::vector<RatedLength> rows{{3 * kK, 60000, ratedMicroseconds}};
    families = {&doubles.emplace(madeUpTraits("doubles", 80), rows, doublesDelay),
                &singles.emplace(madeUpTraits("singles"), rows, singlesDelay)};
  }

  std::string engineOfWholeTest(const EngineRequest& request = {}) {
    Card card("0", [this](std::string_view /*name*/) { return device; });
    const Warn note = [this](const std::string& line) {
      const std::scoped_lock lock(mutex);
      notices.push_back(line);
    };
    EngineChooser engines(request, families, card, note, folder.path());
    engines.raceFor(kExponent, {});
    return std::string(engines.open(kExponent, {}, {})->name());
  }

  Folder folder;
  std::shared_ptr<FickleDevice> device = std::make_shared<FickleDevice>();
  std::optional<MadeUpFamily> doubles, singles;
  Families families;
  std::mutex mutex;
  std::vector<std::string> notices;
};

TEST_F(CardTuningTest, TakesWhicheverItTimedAsFasterSaysSoAndRemembers) {
  for (const auto& [doublesDelay, singlesDelay] : {std::pair(0us, 200us), std::pair(200us, 0us)}) {
    makeFamilies(doublesDelay, singlesDelay);
    std::filesystem::remove(folder / kFile);
    notices.clear();
    const std::string chosen = engineOfWholeTest();
    const std::vector<Rating> timed = parseTuning(folder.read(kFile), kFile, families);
    ASSERT_EQ(timed.size(), 2U);
    EXPECT_EQ(chosen, fastestFor(kExponent, timed).value().choice.family->name());
    EXPECT_EQ(engineOfWholeTest(), chosen);
    EXPECT_THAT(notices, ElementsAre(StartsWith("Timing 2 ways to test M50021"), HasSubstr("singles 3K")));
    EXPECT_THAT(folder.names(), ElementsAre(kFile));
  }
}

TEST_F(CardTuningTest, SearchesOnceBeforeALongTestOnAnUnknownCardAndRunsWhatItFound) {
  const VariedFamily varied({{"built-in", {}}}, 1e6);
  families = {&varied};
  device->card.name = "H100";
  engineOfWholeTest();
  EXPECT_THAT(notices, IsEmpty());
  device->card.name = "GeForce";
  engineOfWholeTest();
  engineOfWholeTest();
  EXPECT_THAT(notices, ElementsAre(HasSubstr("takes up to 300 seconds"), StartsWith("The built-in plan is")));
  EXPECT_THAT(folder.read(kFile), HasSubstr(" built-in\n"));
  EXPECT_EQ(varied.lastOpened(), "built-in");
}

TEST_F(CardTuningTest, DoesNotTakeAFavouriteThatComputedWrongly) {
  makeFamilies({}, {});
  singles.value().isWrong = true;
  EXPECT_EQ(engineOfWholeTest(), "doubles");
  EXPECT_EQ(parseTuning(folder.read(kFile), kFile, families).size(), 1U);
}

TEST_F(CardTuningTest, TimesNothingForAShortTestAForcedChoiceOrAKnownCard) {
  makeFamilies({}, {}, 10);
  EXPECT_EQ(engineOfWholeTest(), "singles");
  makeFamilies({}, {});
  EXPECT_EQ(engineOfWholeTest({.name = "doubles"}), "doubles");
  EXPECT_EQ(engineOfWholeTest({.length = 3 * kK}), "singles");
  device->card.name = "NVIDIA H100 80GB HBM3";
  device->card.fp32PerFp64 = 2;
  EXPECT_EQ(engineOfWholeTest(), "doubles");
  EXPECT_THAT(notices, IsEmpty());
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST_F(CardTuningTest, AnOlderFileDoesNotKeepANewEngineOutAndKeepsItsOtherLines) {
  makeFamilies({}, {});
  folder.write(kFile, "cuLehmer tuning 1\ndoubles 3K 60000 1 usual\ndoubles 9K 180000 77 usual\n");
  static_cast<void>(engineOfWholeTest());
  const std::vector<Rating> timed = parseTuning(folder.read(kFile), kFile, families);
  ASSERT_EQ(timed.size(), 3U);
  EXPECT_NE(timed[0].microseconds, 0.001);
  EXPECT_EQ(timed[1].choice.name(), "singles 3K");
  EXPECT_EQ(timed[2].microseconds, 0.077);
}

TEST_F(CardTuningTest, LeavesAFileThatItCannotReadAsItIs) {
  makeFamilies({}, {});
  folder.write(kFile, "cuLehmer tuning 2\n");
  static_cast<void>(engineOfWholeTest());
  EXPECT_EQ(folder.read(kFile), "cuLehmer tuning 2\n");
  EXPECT_THAT(notices, ElementsAre(HasSubstr("line 1"), StartsWith("Timing"), StartsWith("An iteration")));
}

TEST_F(CardTuningTest, WorkersInOneFolderTimeOnceBetweenThem) {
  makeFamilies({}, {});
  std::vector<std::future<std::string>> workers(3);
  for (auto& worker : workers)
    worker = std::async(std::launch::async, [this] { return engineOfWholeTest(); });
  for (auto& worker : workers) worker.get();
  EXPECT_THAT(notices, ElementsAre(StartsWith("Timing"), StartsWith("An iteration")));
  EXPECT_EQ(parseTuning(folder.read(kFile), kFile, families).size(), 2U);
}

TEST_F(CardTuningTest, PassesOverACufftThatIsNotInstalled) {
  makeFamilies({}, {}, 10);
  const MadeUpFamily library(madeUpTraits("library", 0, true), {{3 * kK, 60000, 1}});
  families.push_back(&library);
  EXPECT_EQ(engineOfWholeTest(), "library");
  device->hasCufft = false;
  EXPECT_EQ(engineOfWholeTest(), "singles");
}

TEST_F(CardTuningTest, TheSelfTestGetsEveryEngineOfOurOwnThatTheChoiceAllows) {
  makeFamilies({}, {});
  Card card("0", [this](std::string_view /*name*/) { return device; });
  const auto rivals = EngineChooser({}, families, card, {}, folder.path()).rivalsFor(kExponent);
  ASSERT_EQ(rivals.size(), 1U);
  EXPECT_EQ(rivals[0]->open(kExponent, {}, {})->name(), "doubles");
  EXPECT_THAT(EngineChooser({.name = "singles"}, families, card, {}, folder.path()).rivalsFor(kExponent),
              IsEmpty());
}

TEST_F(CardTuningTest, TheSelfTestNeverTakesTheCpuForTheCard) {
  makeFamilies({}, {});
  Card missing("0", [](std::string_view /*name*/) -> std::shared_ptr<gpu::Device> {
    throw gpu::Unavailable("no driver");
  });
  EXPECT_THROW(EngineChooser({}, families, missing, {}, folder.path()).keepToCard(), NoCard);

  Card card("0", [this](std::string_view /*name*/) { return device; });
  EngineChooser engines({}, families, card, {}, folder.path());
  EXPECT_EQ(engines.open(43633, {}, {})->name(), "gmp");
  engines.keepToCard();
  EXPECT_EQ(engines.open(43633, {}, {})->name(), "singles");
  EXPECT_THROW(engines.open(86243, {}, {}), UnfitWork);  // it has no length
}

TEST_F(CardTuningTest, TheLengthThatCudaLucasListsRunsInTheSameRace) {
  const MadeUpFamily library(madeUpTraits("library", 0, true), {{3 * kK, 60000, 1}, {4 * kK, 80000, 2}});
  families = {&library};
  folder.write("GeForce fft.txt", "Device GeForce\n\n  fft    max exp  ms/iter\n    4    80000   0.0001\n");
  static_cast<void>(engineOfWholeTest());
  static_cast<void>(engineOfWholeTest());
  EXPECT_THAT(notices, ElementsAre(StartsWith("Timing 2 ways"), HasSubstr("library 4K")));
}

gpu::DeviceInfo geForce() {
  gpu::DeviceInfo card = hostDeviceInfo();
  card.fp32PerFp64 = 64;
  card.sharedBytesPerBlock = 99 << 10;
  return card;
}

// The first release had no `hybrid`, so its file knows every length but of that engine.
TEST(Contenders, OnAGeForceAreLedByHybridWhateverTheFirstReleaseTimed) {
  const Families all = builtInFamilies();
  std::vector<Rating> old;
  for (const char* name : {"fused", "cufft"}) {
    const EngineFamily* const family = familyNamed(all, name);
    for (const RatedLength& rated : family->ratings(geForce()))
      old.push_back({{family, rated.length}, rated.largestExponent, rated.microseconds});
  }
  const Catalog catalog(all, geForce(), old);
  for (std::uint64_t exponent = 1'000'000; exponent < 600'000'000; exponent += exponent / 10)
    EXPECT_THAT(catalog.best(exponent, all).value().name(), StartsWith("hybrid")) << exponent;
  const auto on = [](const char* name) { return testing::Property(&EngineChoice::name, StartsWith(name)); };
  EXPECT_THAT(contendersFor(136279841, catalog, all, UINT64_MAX),
              ElementsAre(on("hybrid"), on("fused"), on("hybrid")));
}

TEST(Contenders, AreFewForEveryExponentOfRealWork) {
  const Catalog catalog(builtInFamilies(), geForce(), {});
  for (std::uint64_t exponent = 50'000'000; exponent < 500'000'000; exponent += exponent / 10) {
    const std::vector<EngineChoice> contenders =
        contendersFor(exponent, catalog, builtInFamilies(), UINT64_MAX);
    ASSERT_THAT(contenders, testing::SizeIs(testing::AnyOf(2, 3))) << exponent;
    EXPECT_TRUE(contenders.front().isLike(catalog.best(exponent, builtInFamilies()).value()));
  }
}

}  // namespace
}  // namespace culehmer::test
