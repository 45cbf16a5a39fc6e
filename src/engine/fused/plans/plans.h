// The family of lengths that the fused engine has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/fused/passes/plan.cuh"

namespace culehmer {

// By length. Where a length has two plans, the second is for cards with less shared memory.
std::span<const kernels::Plan> fusedPlans();

// The first plan of this length whose blocks need no more shared memory than that, or null.
const kernels::Plan* planFor(std::uint64_t length, std::size_t sharedBytes);

}  // namespace culehmer
