// The irrational-base DWT in two passes over memory, in our own kernels: `fused` in double precision, and
// `hybrid` with none.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "engine/engine.h"
#include "engine/fused/passes/plan.cuh"
#include "engine/fused/plans/hints.h"
#include "gpu/device.h"

namespace culehmer {

constexpr std::string_view nameOf(kernels::Arithmetic arithmetic) {
  return arithmetic == kernels::Arithmetic::kDouble ? "fused" : "hybrid";
}

// A carry is taken in by two words: see WordGroup::absorb. With fewer bits the second would also stay so far
// from balanced that products would grow from one to the next.
constexpr std::uint64_t fewestBitsOf(kernels::Arithmetic arithmetic) {
  return arithmetic == kernels::Arithmetic::kDouble ? 12 : 13;
}

std::unique_ptr<Engine> makeFusedEngine(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                        const kernels::Plan& plan, const FusedHints& hints,
                                        Workload workload = {});

}  // namespace culehmer
