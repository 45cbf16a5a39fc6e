#include "gpu/memory_test.h"

#include "common/errors.h"

namespace culehmer::gpu {
namespace {

constexpr std::size_t kChunkCells = MemoryTest::kChunkBytes / sizeof(unsigned long long);
constexpr unsigned kBlocks = kChunkCells / kernels::kMemoryTestThreads / kernels::kCellsPerThread;

// Left for the driver and the display.
constexpr std::size_t kSpareBytes = std::size_t{256} << 20;

}  // namespace

MemoryTest::MemoryTest(Device& device, std::size_t chunks)
    : errors_(device, 1), kernel_(device, source(), kBlocks) {
  while (chunks_.size() < chunks && device.freeBytes() >= kChunkBytes + kSpareBytes)
    chunks_.emplace_back(device, kChunkCells);
  if (chunks_.empty()) throw DeviceError("the card has no memory free to test");
}

std::uint64_t MemoryTest::run(kernels::MemoryPattern pattern, std::uint64_t passes) {
  for (std::uint64_t i = 0; i < passes; ++i) {
    const kernels::MemoryPass pass{.pattern = pattern, .number = last_.number + 1};
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
      kernel_({.cells = chunks_[chunk].data(),
               .errors = errors_.data(),
               .firstCell = chunk * kChunkCells,
               .before = last_,
               .now = pass});
    }
    last_ = pass;
  }
  Cell errors = 0;
  errors_.download(&errors);
  return errors;
}

KernelSource MemoryTest::source() {
  return {.header = "gpu/kernel/memory_test.cuh",
          .function = "testMemory",
          .argumentType = "MemoryTestArguments",
          .threads = kernels::kMemoryTestThreads};
}

}  // namespace culehmer::gpu
