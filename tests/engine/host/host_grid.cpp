#include "tests/engine/host/host_grid.h"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

namespace culehmer::test {
namespace {

using boost::context::fiber;

constexpr std::size_t kWarp = 32;
constexpr std::size_t kStackBytes = std::size_t{64} * 1024;

struct Thread : HostThread {
  fiber self;
  fiber scheduler;
  std::optional<Barrier> waitingAt;  // nothing once the thread has ended
};

void wait(HostThread& base, Barrier barrier) {
  auto& thread = static_cast<Thread&>(base);  // NOLINT(*-static-cast-downcast): only a Thread is given this
  thread.waitingAt = barrier;
  thread.scheduler = std::move(thread.scheduler).resume();
}

// Runs a warp to its next block-wide barrier. Returns false if it ended instead.
bool runWarp(std::span<Thread> warp) {
  while (true) {
    for (Thread& thread : warp) {
      thread.waitingAt.reset();
      if (thread.self) thread.self = std::move(thread.self).resume();
    }
    const std::optional<Barrier> barrier = warp.front().waitingAt;
    if (std::ranges::any_of(warp, [&](const Thread& thread) { return thread.waitingAt != barrier; })) {
      throw std::logic_error("the threads of a warp parted at a barrier");
    }
    if (barrier != Barrier::kWarp) return barrier.has_value();
    unsigned long long total = 0;
    for (const Thread& thread : warp) total += thread.offered;
    for (Thread& thread : warp) thread.warpTotal = total;
  }
}

void runBlock(std::span<Thread> threads, bool lastWarpFirst) {
  const std::size_t warps = threads.size() / kWarp;
  for (std::size_t waiting = warps; waiting != 0;) {
    waiting = 0;
    for (std::size_t i = 0; i < warps; ++i) {
      const std::size_t warp = lastWarpFirst ? warps - 1 - i : i;
      if (runWarp(threads.subspan(warp * kWarp, kWarp))) ++waiting;
    }
    if (waiting != 0 && waiting != warps) throw std::logic_error("some warps ended while others waited");
  }
}

}  // namespace

void runGrid(const HostGrid& grid, HostKernel* kernel, const void* arguments) {
  if (grid.threads % kWarp != 0) throw std::logic_error("a block must be whole warps");
  const boost::context::pooled_fixedsize_stack stacks(kStackBytes);
  std::vector<double> shared(grid.sharedBytes / sizeof(double));
  std::vector<Thread> threads(grid.threads);
  for (int i = 0; i < grid.blocks; ++i) {
    const int block = grid.order == BlockOrder::kRising ? i : grid.blocks - 1 - i;
    std::ranges::fill(shared, std::numeric_limits<double>::quiet_NaN());
    for (int index = 0; Thread& thread : threads) {
      static_cast<HostThread&>(thread) = {
          .thread = index++, .block = block, .shared = shared.data(), .wait = wait, .memory = grid.memory};
      thread.self =
          fiber(std::allocator_arg, boost::context::pooled_fixedsize_stack(stacks), [&](fiber&& caller) {
            thread.scheduler = std::move(caller);
            kernel(thread, arguments);
            return std::move(thread.scheduler);
          });
    }
    runBlock(threads, block % 2 != 0);
    grid.afterBlock(block);
  }
}

}  // namespace culehmer::test
