// The twiddles of the two passes.
#pragma once

#include <vector>

#include "engine/dwt/precise_powers.h"
#include "engine/fused/passes/arguments.cuh"
#include "engine/fused/passes/plan.cuh"
#include "gpu/buffer.h"

namespace culehmer {

// The memory behind kernels::RootTables.
struct RootBuffers {
  gpu::Buffer<kernels::Complex> middle;
  gpu::Buffer<kernels::Complex> turn;

  [[nodiscard]] kernels::RootTables tables() const { return {middle.data(), turn.data()}; }
};

RootBuffers makeRootBuffers(gpu::Device& device, const kernels::Shape& shape);

// One kernels::RowTwist for each pair of rows.
std::vector<kernels::Complex> makeRowTwists(const kernels::Plan& plan);

}  // namespace culehmer
