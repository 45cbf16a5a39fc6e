// Runs a grid on the host: one block at a time, with a fiber for each thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "tests/engine/host/host_thread.h"

namespace culehmer::test {

enum class BlockOrder : std::uint8_t { kRising, kFalling };

struct HostGrid {
  int blocks = 0;
  int threads = 0;
  std::size_t sharedBytes = 0;
  BlockOrder order = BlockOrder::kRising;
  std::function<void(int block)> afterBlock;
  PointMemory* memory = nullptr;
};

// Each warp runs as far ahead as its barriers allow, and shared memory starts as NaN, so that a missing
// barrier gives a wrong result. Throws if the threads of a warp or block do not meet at the same barrier.
void runGrid(const HostGrid& grid, HostKernel* kernel, const void* arguments);

}  // namespace culehmer::test
