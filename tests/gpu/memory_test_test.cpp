#include "gpu/memory_test.h"

#include <gtest/gtest.h>

#include "tests/engine/host/fickle_device.h"

namespace culehmer::test {
namespace {

using kernels::MemoryPattern;

TEST(MemoryTest, CountsEachWordThatChangesBetweenPassesAndNoOther) {
  FickleDevice device;
  gpu::MemoryTest test(device, 1);
  auto* const bytes = static_cast<unsigned char*>(device.lastAllocation.get());
  EXPECT_EQ(test.run(MemoryPattern::kRandom, 1), 0U);
  bytes[0] ^= 1;
  bytes[gpu::MemoryTest::kChunkBytes - 1] ^= 0x80;
  EXPECT_EQ(test.run(MemoryPattern::kWalkingBit, 2), 2U);
}

TEST(MemoryTest, RefusesACardWithNoRoom) {
  FickleDevice device;
  device.card.memoryBytes = 1 << 20;
  EXPECT_THROW(gpu::MemoryTest(device, 1), DeviceError);
}

}  // namespace
}  // namespace culehmer::test
