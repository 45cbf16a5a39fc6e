#include "engine/fused/arithmetic/hybrid/hybrid_weights.h"
#include "engine/fused/fused_pipeline.h"

namespace culehmer {

const Arithmetic& hybridArithmetic() {
  static constexpr std::array kVariants{kUsualVariant, kOtherCacheUse, kUnstaggered};
  static const Arithmetic kArithmetic{
      .family = {.name = "hybrid",
                 .fewestBits = kernels::kHybrid.fewestBits,
                 .cautiousBits = 18.7,
                 .boldestBits = 20.3,
                 .variants = kVariants},
      .traits = kernels::kHybrid,
      .plans = hybridPlans(),
      .header = "engine/fused/arithmetic/hybrid/kernels.cuh",
      .traitsName = "kHybrid",
      .typeName = [](const kernels::Plan& /*plan*/) { return std::string("Hybrid"); },
      .makePipeline = makeFusedPipeline<kernels::Hybrid>};
  return kArithmetic;
}

}  // namespace culehmer
