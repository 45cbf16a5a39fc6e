#include "gpu/rationed_device.h"

#include <gtest/gtest.h>

#include "common/errors.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {
namespace {

TEST(RationedDevice, PassesForASmallerCardAndTakesBackWhatIsFreed) {
  const std::shared_ptr<gpu::Device> device = gpu::rationed(makeHostDevice(), 1000);
  EXPECT_EQ(device->info().memoryBytes, 1000U);
  std::shared_ptr<void> memory = device->allocate(600);
  EXPECT_THROW(static_cast<void>(device->allocate(401)), CardBusy);
  EXPECT_EQ(device->freeBytes(), 400U);
  memory.reset();
  EXPECT_EQ(device->freeBytes(), 1000U);
}

}  // namespace
}  // namespace culehmer::test
