// Writes patterns to a card's memory and reads them back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/kernel.h"
#include "gpu/kernel/memory_test_arguments.cuh"

namespace culehmer::gpu {

class MemoryTest {
 public:
  static constexpr std::size_t kChunkBytes = std::size_t{25} << 20;

  // Takes so many chunks, or as many as are free. Throws DeviceError if that is none.
  MemoryTest(Device& device, std::size_t chunks);

  [[nodiscard]] std::size_t bytes() const { return chunks_.size() * kChunkBytes; }

  // Each pass checks and rewrites all chunks, so that a cache smaller than they are cannot answer for them.
  // Returns the number of wrong 64-bit words so far.
  std::uint64_t run(kernels::MemoryPattern pattern, std::uint64_t passes);

  static KernelSource source();

 private:
  using Cell = unsigned long long;

  Buffer<Cell> errors_;
  Kernel<kernels::MemoryTestArguments> kernel_;
  std::vector<Buffer<Cell>> chunks_;
  kernels::MemoryPass last_;
};

}  // namespace culehmer::gpu
