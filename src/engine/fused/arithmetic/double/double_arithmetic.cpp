#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/fused_pipeline.h"

namespace culehmer {
namespace {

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
      .header = "engine/fused/arithmetic/double/kernels.cuh",
      .traitsName = "kDouble",
      .typeName = [](const kernels::Plan& /*plan*/) { return std::string("Double"); },
      .makePipeline = makePipeline};
  return kArithmetic;
}

}  // namespace culehmer
