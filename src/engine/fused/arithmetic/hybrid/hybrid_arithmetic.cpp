#include <fmt/format.h>

#include "engine/fused/arithmetic/hybrid/hybrid_format.h"
#include "engine/fused/fused_pipeline.h"

namespace culehmer {
namespace {

// Its blocks live longer than those of double precision.
constexpr HintRules kHybridHints{.column = {.cyclesPerPoint = 1}, .row = {.cyclesPerPoint = 0.4}};

std::unique_ptr<Pipeline> makePipeline(gpu::Device& device, const WordLayout& layout,
                                       const kernels::Plan& plan, const FusedHints& hints,
                                       Workload workload) {
  return makeFusedPipeline<kernels::Hybrid<kernels::kAnyPrime>>(device, layout, plan, hints, workload,
                                                                {plan.prime, layout.length()});
}

}  // namespace

const Arithmetic& hybridArithmetic() {
  static const Arithmetic kArithmetic{
      .family = {.name = "hybrid",
                 .fewestBits = kernels::kHybrid.fewestBits,
                 .cautiousBits = 17.1,
                 .boldestBits = 19.5,
                 .hasVariants = true},
      .traits = kernels::kHybrid,
      .plans = hybridPlans(),
      .hints = kHybridHints,
      .productCost = 1.5,
      .convolutionCost = 0.3,
      .mostSharedBytes = std::size_t{100} << 10,  // all that a GeForce card has
      .header = "engine/fused/arithmetic/hybrid/kernels.cuh",
      .traitsName = "kHybrid",
      .typeName = [](const kernels::Plan& plan) { return fmt::format("Hybrid<{}>", plan.prime); },
      .makePipeline = makePipeline};
  return kArithmetic;
}

}  // namespace culehmer
