#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/fused_pipeline.h"

namespace culehmer {

const Arithmetic& doubleArithmetic() {
  static constexpr std::array kVariants{kUsualVariant, kOtherCacheUse, kUnstaggered, kHalfThreads};
  static const Arithmetic kArithmetic{
      .family = {.name = "fused",
                 .fewestBits = kernels::kDouble.fewestBits,
                 .cautiousBits = 17.7,
                 .boldestBits = 18.9,
                 .doubleOperations = 80,  // by Nsight Compute, at 7680K
                 .variants = kVariants},
      .traits = kernels::kDouble,
      .plans = fusedPlans(),
      .header = "engine/fused/arithmetic/double/kernels.cuh",
      .traitsName = "kDouble",
      .typeName = [](const kernels::Plan& /*plan*/) { return std::string("Double"); },
      .makePipeline = makeFusedPipeline<kernels::Double>};
  return kArithmetic;
}

}  // namespace culehmer
