// A card of which this process may take only so much memory.
#pragma once

#include <cstddef>
#include <memory>

#include "gpu/device.h"

namespace culehmer::gpu {

// It passes for a card with that much, whose queues all draw on the one ration. What the driver and cuFFT
// take for themselves is not counted.
std::shared_ptr<Device> rationed(std::shared_ptr<Device> device, std::size_t mostBytes);

}  // namespace culehmer::gpu
