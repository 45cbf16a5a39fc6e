#include "run/card/card_room.h"

#include <gtest/gtest.h>

#include "tests/cufftbench/made_up_family.h"
#include "tests/engine/host/fickle_device.h"
#include "tests/support/folder.h"

namespace culehmer::test {
namespace {

const Assignment kForCpu{.exponent = 9689, .worktype = "LL"};
const Assignment kSmall{.exponent = 6972593, .worktype = "LL"};    // 3 MiB of points, and 9 MiB in all
const Assignment kLarge{.exponent = 136279841, .worktype = "LL"};  // 60 MiB, and 180 MiB

class CardRoomTest : public testing::Test {
 protected:
  CardRoomTest() { device->card.name = "H100"; }

  // How many of the queue's first lines run together.
  std::size_t together(const std::vector<Assignment>& queue, bool severalAreAskedFor) {
    CardRoom room(engines, builtInKinds(), severalAreAskedFor, {});
    std::vector<Assignment> running;
    for (const Assignment& next : queue) {
      if (!room.mayTakeMore(running) || !room.admits(running, next)) break;
      room.prepare(running, next);
      running.push_back(next);
    }
    return running.size();
  }

  Folder folder;
  std::shared_ptr<FickleDevice> device = std::make_shared<FickleDevice>();
  MadeUpFamily family{madeUpTraits("made-up"), {{384 * kK, 7600000, 10}, {7680 * kK, 143000000, 100}}};
  Card card{"0", [this](std::string_view /*name*/) { return device; }};
  EngineChooser engines{{}, {&family}, card, {}, folder.path()};
};

TEST_F(CardRoomTest, UnaskedItRunsTogetherOnlyWhatIsSmallForTheCard) {
  EXPECT_EQ(together({kSmall, kSmall, kSmall, kLarge}, false), 3U);
  EXPECT_EQ(together({kLarge, kSmall}, false), 1U);
  EXPECT_EQ(together({kForCpu, kForCpu}, false), 1U);
  device->card.l2Bytes = 6 << 20;
  EXPECT_EQ(together({kSmall, kSmall}, false), 1U);
}

TEST_F(CardRoomTest, AskedItRunsAllThatTheMemoryHoldsAndAlwaysOne) {
  device->card.memoryBytes = 500 << 20;
  EXPECT_EQ(together({kForCpu, kLarge, kLarge, kSmall, kForCpu, kLarge}, true), 5U);
  EXPECT_EQ(together({kLarge, {.exponent = kLarge.exponent, .worktype = "PRP-3"}}, true), 1U);
  device->card.memoryBytes = 100 << 20;
  EXPECT_EQ(together({kLarge, kSmall}, true), 1U);
}

TEST_F(CardRoomTest, TellsAWorkersEngineWhetherItSharesTheCard) {
  const auto worker = engines.forAnotherThread({});
  const auto lastShares = [&](const std::vector<Assignment>& queue) {
    EXPECT_EQ(together(queue, true), queue.size());
    static_cast<void>(worker->open(kSmall.exponent, {}, {}));
    return family.lastSharedCard.load();
  };
  EXPECT_FALSE(lastShares({kSmall}));
  EXPECT_TRUE(lastShares({kSmall, kSmall}));
  EXPECT_FALSE(lastShares({kForCpu, kSmall}));
  EXPECT_FALSE(lastShares({kSmall, kForCpu}));
}

TEST_F(CardRoomTest, ALinesOwnLengthCountsAndABadOneIsLeftToItsWorker) {
  EXPECT_EQ(together({kSmall, {.exponent = kSmall.exponent, .length = 11 * kK, .worktype = "LL"}}, false),
            2U);
  EXPECT_EQ(together({kSmall, {.exponent = 70000027, .length = 7680 * kK, .worktype = "LL"}}, false), 1U);
}

}  // namespace
}  // namespace culehmer::test
