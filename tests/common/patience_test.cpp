#include "common/patience.h"

#include <gmock/gmock.h>

#include <vector>

#include "common/warn.h"

namespace culehmer {
namespace {

using testing::ElementsAre;

TEST(Patience, PausesUntilItsLimitIsUsedUp) {
  std::vector<double> pauses;
  Patience patience(Seconds(2.5), [&](Seconds pause) {
    pauses.push_back(pause.count());
    return true;
  });
  for (int tries = 0; tries < 3; ++tries) EXPECT_TRUE(patience.awaitRetry());
  EXPECT_FALSE(patience.awaitRetry());
  EXPECT_THAT(pauses, ElementsAre(1, 1, 0.5));
}

TEST(Patience, EndsWithAStop) {
  EXPECT_FALSE(Patience(Seconds(60), [](Seconds /*pause*/) { return false; }).awaitRetry());
}

TEST(WarnOnce, RepeatsALineOnlyAfterTheTroubleHasPassed) {
  std::vector<std::string> heard;
  WarnOnce warn([&](const std::string& line) { heard.push_back(line); });
  for (const char* line : {"full", "locked", "full"}) warn(line);
  warn.forget();
  warn("full");
  EXPECT_THAT(heard, ElementsAre("full", "locked", "full"));
}

}  // namespace
}  // namespace culehmer
