// From a mock of NVML to the running note, a fault's warning and a test's energy.
#include <gmock/gmock.h>

#include <sstream>
#include <thread>

#include "app/ui/screen.h"
#include "app/ui/status_report.h"
#include "run/status/watched_test.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

TEST(Sensors, GiveWhatTheCardHasInUsualUnits) {
  gpu::Sensors sound("GPU-sound", CULEHMER_MOCK_NVML);
  EXPECT_THAT(sound.read(), testing::FieldsAre(64U, 1755U, 600.5));
  EXPECT_EQ(sound.joules(), 5e9);
  gpu::Sensors old("GPU-old", CULEHMER_MOCK_NVML);
  EXPECT_EQ(old.read().watts, 600.5);
  EXPECT_EQ(old.joules(), std::nullopt);
}

TEST(Sensors, GiveNothingWithNoLibraryNoSuchCardOrNoAnswer) {
  const auto nothing = testing::FieldsAre(std::nullopt, std::nullopt, std::nullopt);
  EXPECT_THAT(gpu::Sensors("GPU-sound", "no-such-library").read(), nothing);
  EXPECT_THAT(gpu::Sensors("GPU-other", CULEHMER_MOCK_NVML).read(), nothing);
  gpu::Sensors hung("GPU-hung", CULEHMER_MOCK_NVML);
  EXPECT_THAT(hung.read(), nothing);
  EXPECT_EQ(hung.joules(), std::nullopt);
}

class TestOnACard : public ::testing::Test {
 protected:
  static constexpr std::uint64_t kExponent = 86243;

  void SetUp() override {
    claim = tryToClaim({}, kExponent);
    screen.sendEventsTo([this](const Event& event) { events.push_back(event); });
    test = std::make_unique<WatchedTest>(Assignment{.exponent = kExponent, .worktype = "LL"}, settings,
                                         screen, Seconds(0.01));
    gpu::DeviceInfo card;
    card.name = "Mock 100";
    card.identity.pciAddress = "0000:65:00.0";
    test->runsOn(card, std::make_shared<gpu::Sensors>("GPU-sound", CULEHMER_MOCK_NVML));
  }

  void TearDown() override {
    test.reset();
    claim.reset();
  }

  static Progress at(std::uint64_t iteration, double seconds, double roundOff = 0) {
    return {.exponent = kExponent,
            .iteration = iteration,
            .lastIteration = kExponent - 2,
            .roundOff = {.max = roundOff},
            .elapsed = Seconds(seconds)};
  }

  static RunningNote noteAt(std::uint64_t iteration) {
    for (;; std::this_thread::yield()) {
      const RunningNote note = noteOfRunningTest({{}, kExponent}).value_or(RunningNote());
      if (note.iteration == iteration && note.readings.watts) return note;
    }
  }

  Folder folder;
  InFolder inFolder{folder};
  Settings settings;
  std::ostringstream text;
  Console console{text, text};
  Screen screen{settings, console};
  std::vector<Event> events;
  std::optional<Hold> claim;
  std::unique_ptr<WatchedTest> test;
};

TEST_F(TestOnACard, HasTheSpeedAndRoundOffOfTheLastMinuteInItsNote) {
  test->started(at(0, 0));
  test->advanced(at(100, 100, 0.375));
  EXPECT_EQ(noteAt(100).roundOff, 0.375);
  for (std::uint64_t second = 1; second <= 100; ++second)
    test->advanced(at(100 + 4 * second, 100 + static_cast<double>(second), 0.25));
  EXPECT_EQ(noteAt(500).perIteration, Seconds(0.25));
  EXPECT_EQ(noteAt(500).roundOff, 0.25);
}

TEST_F(TestOnACard, IsShownByStatusWithItsCardAndReadings) {
  test->started(at(7, 1));
  noteAt(7);
  const FolderStatus status = readFolderStatus(settings);
  EXPECT_THAT(statusLines(status, settings, std::time(nullptr)),
              testing::Contains(testing::EndsWith("Mock 100 at 0000:65:00.0  64 C, 1755 MHz, 600 W")));
  EXPECT_THAT(statusJson(status, 0), HasSubstr(R"("celsius":64,"megahertz":1755,"watts":600.5)"));
}

TEST_F(TestOnACard, GivesTheReadingsWithAFault) {
  test->fault("a checksum failed");
  EXPECT_EQ(text.str(), "warning: a checksum failed (the card was at 64 C and 1755 MHz)\n");
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].type, Event::Type::kFault);
  EXPECT_EQ(events[0].exponent, kExponent);
}

TEST_F(TestOnACard, IsChargedItsShareOfThePowerForEarlierRunsToo) {
  EXPECT_EQ(test->joules(), std::nullopt);
  test->shareCardAmong(2);
  test->started(at(7, 1e6));
  while (!test->joules()) std::this_thread::yield();
  EXPECT_NEAR(test->joules().value() / 1e6, 300.25, 0.5);
}

}  // namespace
}  // namespace culehmer::test
