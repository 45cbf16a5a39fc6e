// The plans that a search should try on a card, for one length.
#pragma once

#include <vector>

#include "engine/fused/passes/plan.cuh"
#include "gpu/device.h"

namespace culehmer {

// From compute capability 8.0 on, the card keeps so much of its shared memory for each block.
inline constexpr std::size_t kReservedSharedBytes = 1024;

// Whether the kernels take the plan and the card can launch it.
bool fitsCard(const kernels::Plan& plan, const gpu::DeviceInfo& card);

// How many blocks of that shape a multiprocessor has the shared memory and the threads for; at least 1.
int mostBlocks(const kernels::Plan& plan, const kernels::Shape& shape, const gpu::DeviceInfo& card);

// Those of the same length that are one change away and fit the card, the likeliest to be faster first.
std::vector<kernels::Plan> plansNear(const kernels::Plan& plan, const gpu::DeviceInfo& card);

}  // namespace culehmer
