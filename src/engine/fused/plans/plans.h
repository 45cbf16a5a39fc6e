// The lengths that the two engines with fused passes have.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "engine/fused/passes/plan.cuh"

namespace culehmer {

// One row of a table of lengths. docs/internals/round-off.md says how the limit is measured.
struct RatedPlan {
  kernels::Plan plan;
  std::uint64_t largestExponent = 0;
  double microseconds = 0;  // for an iteration on an H200
};

// By length. Where a length has several plans, the later ones are for cards with less shared memory.
std::span<const RatedPlan> fusedPlans();
std::span<const RatedPlan> hybridPlans();

// The first plan of this length whose blocks need no more shared memory than that, or null.
inline const RatedPlan* planFor(std::span<const RatedPlan> plans, std::uint64_t length,
                                std::size_t sharedBytes) {
  for (const RatedPlan& rated : plans) {
    const kernels::Plan& plan = rated.plan;
    if (std::cmp_equal(plan.words(), length) && std::cmp_less_equal(plan.sharedBytes(), sharedBytes))
      return &rated;
  }
  return nullptr;
}

}  // namespace culehmer
