#include "engine/fused/fused_sources.h"

#include <fmt/format.h>

#include "engine/dwt/registers.h"
#include "engine/fused/arithmetic/arithmetic.h"

namespace culehmer {
namespace {

std::string typeOf(const kernels::Plan& plan) { return arithmeticOf(plan).typeName(plan); }

std::string spell(const kernels::Plan& plan) {
  return fmt::format("PlanIn<{}>{{{{{}, {}, {}, {}, {}, {}, {}, {}, {}}}}}", typeOf(plan),
                     inSource(plan.column), inSource(plan.row), arithmeticOf(plan).traitsName, plan.prime,
                     plan.usesParities, plan.mailSlots, plan.loadsEarly, plan.triples, plan.hasLargeCarries);
}

kernels::Shape lengthOf(const kernels::Shape& shape) { return {shape.length(), 1, 1, 1, 2, 0, 0}; }

gpu::KernelSource shaped(gpu::KernelSource source, const kernels::Plan& plan, const kernels::Shape& shape) {
  source.threads = shape.threads;
  source.blocksPerMultiprocessor = shape.blocksPerMultiprocessor;
  source.sharedBytes = plan.sharedBytes(shape);
  return source;
}

gpu::KernelSource columnPass(kernels::Plan plan, const char* mode, bool hasChecksums) {
  plan.row = lengthOf(plan.row);
  return shaped(
      {.header = std::string(arithmeticOf(plan).header),
       .function = fmt::format("columnPass<{}, CarryMode::{}, {}>", spell(plan), mode, hasChecksums),
       .argumentType = fmt::format("ColumnArguments<{}>", typeOf(plan))},
      plan, plan.column);
}

gpu::KernelSource rowPass(kernels::Plan plan, const char* mode, const char* arguments = "KeptRowArguments") {
  plan.column = lengthOf(plan.column);
  plan.mailSlots = 0;
  return shaped({.header = std::string(arithmeticOf(plan).header),
                 .function = fmt::format("rowPass<{}, RowMode::{}>", spell(plan), mode),
                 .argumentType = fmt::format("{}<{}>", arguments, typeOf(plan))},
                plan, plan.row);
}

// The parities of a product of two different numbers are not known. It does without, since its round-off is
// less than a square's by √2.
kernels::Plan withoutParities(kernels::Plan plan) {
  plan.usesParities = false;
  return plan;
}

kernels::Plan adaptedTo(Workload workload, kernels::Plan plan) {
  plan.triples = workload.triples;
  plan.hasLargeCarries = workload.triples || workload.keepsSpectra;
  // Among kept spectra the passes neither take turns nor work on one place.
  plan.loadsEarly = plan.loadsEarly && !workload.keepsSpectra;
  return workload.keepsSpectra ? withoutParities(plan) : plan;
}

}  // namespace

std::string inSource(const kernels::Shape& shape) {
  return fmt::format("{{{}, {}, {}, {}, {}, {}, {}}}", shape.outer, shape.upper, shape.lower, shape.inner,
                     shape.lines, shape.threads, shape.blocksPerMultiprocessor);
}

FusedSources::FusedSources(const kernels::Plan& forSquares, Workload workload)
    : plan(adaptedTo(workload, forSquares)),
      begin(columnPass(plan, "kBegin", workload.hasChecksums())),
      iterate(columnPass(plan, "kIterate", workload.hasChecksums())),
      end(columnPass(plan, "kEnd", workload.hasChecksums())),
      endProduct(columnPass(withoutParities(plan), "kEnd", workload.hasChecksums())),
      square(rowPass(plan, "kSquare", "RowArguments")),
      keep(rowPass(plan, "kKeep")),
      multiply(rowPass(plan, "kMultiply")),
      fromKept(rowPass(plan, "kFromKept")),
      fields{.header = std::string(arithmeticOf(plan).header), .name = typeOf(plan) + "::Fields"},
      needed{iterate, square, end, begin} {
  if (workload.multiplies) needed.insert(needed.end(), {multiply, keep, endProduct});
  if (workload.keepsSpectra) needed.insert(needed.end(), {multiply, fromKept, keep});
  if (workload.hasChecksums()) needed.push_back(sealingKernel());
}

}  // namespace culehmer
