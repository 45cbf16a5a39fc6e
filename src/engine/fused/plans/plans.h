// The lengths that the fused engine has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/fused/passes/plan.cuh"

namespace culehmer {

// One row of a table of lengths. docs/internals/round-off.md says how the limit is measured.
struct RatedPlan {
  kernels::Plan plan;
  std::uint64_t largestExponent = 0;
  double microseconds = 0;  // for an iteration on an H100
};

// By length. Where a length has several plans, the later ones are for cards with less shared memory.
std::span<const RatedPlan> fusedPlans();

// The first plan of this length whose blocks need no more shared memory than that, or null.
const RatedPlan* planFor(std::span<const RatedPlan> plans, std::uint64_t length, std::size_t sharedBytes);

}  // namespace culehmer
