// A Device that is the host, so that the engines and their kernels' own source are tested with no card.
#pragma once

#include <functional>
#include <memory>

#include "gpu/device.h"
#include "tests/engine/host/host_grid.h"
#include "tests/engine/host/late_stores.h"

namespace culehmer::test {

// Lets a test step in while a kernel runs.
using AfterBlock = std::function<void(const gpu::KernelSource& kernel, const void* arguments, int block)>;

// Kernels are built by the host's compiler when first loaded, and FFTW stands in for cuFFT.
std::shared_ptr<gpu::Device> makeHostDevice(BlockOrder order = BlockOrder::kRising,
                                            AfterBlock afterBlock = {});

// Its kernels' points go through `memory`.
std::shared_ptr<gpu::Device> makeHostDevice(std::shared_ptr<LateStores> memory);

// What it says of itself: a card with one multiprocessor.
gpu::DeviceInfo hostDeviceInfo();

}  // namespace culehmer::test
