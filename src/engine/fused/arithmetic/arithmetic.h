// An arithmetic of the two passes, as the host builds and launches it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/dwt/pipeline.h"
#include "engine/dwt/word_layout.h"
#include "engine/family.h"
#include "engine/fused/plans/hints.h"
#include "engine/fused/plans/plans.h"

namespace culehmer {

struct Arithmetic {
  FamilyTraits family;
  kernels::Traits traits;
  std::span<const RatedPlan> plans;
  HintRules hints;

  // As in EngineOutlook, from whole sweeps on an H100.
  double productCost = 0;
  double convolutionCost = 0;

  std::size_t mostSharedBytes = SIZE_MAX;  // of a multiprocessor, in any plan that is proposed

  // Its kernels' source, and its type and its traits as that spells them.
  std::string_view header;
  std::string_view traitsName;
  std::string (*typeName)(const kernels::Plan& plan);

  std::unique_ptr<Pipeline> (*makePipeline)(gpu::Device& device, const WordLayout& layout,
                                            const kernels::Plan& plan, const FusedHints& hints,
                                            Workload workload);
};

const Arithmetic& doubleArithmetic();
const Arithmetic& hybridArithmetic();

// The one that has the plan's traits.
const Arithmetic& arithmeticOf(const kernels::Plan& plan);

}  // namespace culehmer
