#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/fused_pipeline.h"

namespace culehmer {
namespace {

// The column pass gains more from each point, since a block that starts later finds its carries ready.
constexpr HintRules kDoubleHints{.column = {.cyclesPerPoint = 0.3, .oneRoundCycles = 2},
                                 .row = {.cyclesPerPoint = 0.15, .oneRoundCycles = 3},
                                 .clustersTiles = true};

std::unique_ptr<Pipeline> makePipeline(gpu::Device& device, const WordLayout& layout,
                                       const kernels::Plan& plan, const FusedHints& hints,
                                       Workload workload) {
  return makeFusedPipeline<kernels::Double>(device, layout, plan, hints, workload, {});
}

}  // namespace

const Arithmetic& doubleArithmetic() {
  static const Arithmetic kArithmetic{
      .family = {.name = "fused",
                 .fewestBits = kernels::kDouble.fewestBits,
                 .cautiousBits = 17.7,
                 .boldestBits = 18.9,
                 .doubleOperations = 80,  // by Nsight Compute, at 7680K
                 .hasVariants = true},
      .traits = kernels::kDouble,
      .plans = fusedPlans(),
      .hints = kDoubleHints,
      .productCost = 1.7,
      .convolutionCost = 0.45,
      .header = "engine/fused/arithmetic/double/kernels.cuh",
      .traitsName = "kDouble",
      .typeName = [](const kernels::Plan& /*plan*/) { return std::string("Double"); },
      .makePipeline = makePipeline};
  return kArithmetic;
}

}  // namespace culehmer
