#include "engine/fused/fused_engine.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "engine/dwt/dwt_engine.h"
#include "engine/fused/arithmetic/arithmetic.h"

namespace culehmer {

std::unique_ptr<Engine> makeFusedEngine(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                        const kernels::Plan& plan, const FusedHints& hints,
                                        Workload workload) {
  const Arithmetic& arithmetic = arithmeticOf(plan);
  if (!plan.isSound()) throw std::invalid_argument("the kernels do not take this plan");
  if (exponent < arithmetic.family.fewestBits * plan.words()) {
    throw std::invalid_argument(
        fmt::format("{} cannot hold {} bits in {} words", arithmetic.family.name, exponent, plan.words()));
  }
  const WordLayout layout(exponent, plan.words());
  auto pipeline = arithmetic.makePipeline(*device, layout, plan, hints, workload);
  return makeDwtEngine(std::move(device), layout, std::move(pipeline), workload);
}

}  // namespace culehmer
