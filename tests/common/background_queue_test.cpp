#include "common/background_queue.h"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace culehmer {
namespace {

TEST(BackgroundQueue, RunsTasksInOrderAndNeverHoldsMoreThanItsCapacity) {
  std::vector<int> order;
  std::atomic<int> done = 0;
  BackgroundQueue queue(2);
  for (int i = 0; i < 1000; ++i) {
    queue.push([&, i] {
      order.push_back(i);
      ++done;
    });
    ASSERT_GE(done, i - 1);
  }
  queue.drain();
  std::vector<int> expected(1000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
}

TEST(BackgroundQueue, AFailureCancelsWhatIsBehindItAndComesOutOnce) {
  std::promise<void> gate;
  int runs = 0;
  BackgroundQueue queue(2);
  queue.push([opened = gate.get_future()] {
    opened.wait();
    throw std::domain_error("failed");
  });
  queue.push([&] { ++runs; });  // the first is still running, so this shows that `push` does not wait for it
  gate.set_value();
  EXPECT_THROW(queue.drain(), std::domain_error);
  EXPECT_EQ(runs, 0);

  queue.push([&] { ++runs; });
  queue.drain();
  EXPECT_EQ(runs, 1);
}

}  // namespace
}  // namespace culehmer
