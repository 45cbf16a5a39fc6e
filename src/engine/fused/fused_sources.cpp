#include "engine/fused/fused_sources.h"

#include <fmt/core.h>

namespace culehmer {
namespace {

std::string spell(const kernels::Shape& shape) {
  return fmt::format("{{{}, {}, {}, {}, {}, {}}}", shape.outer, shape.middle, shape.turn, shape.lines,
                     shape.threads, shape.blocksPerMultiprocessor);
}

std::string spell(const kernels::Plan& plan) {
  return fmt::format("Plan{{{}, {}, {}}}", spell(plan.column), spell(plan.row), plan.mailSlots);
}

gpu::KernelSource shaped(gpu::KernelSource source, const kernels::Shape& shape) {
  source.threads = shape.threads;
  source.blocksPerMultiprocessor = shape.blocksPerMultiprocessor;
  source.sharedBytes = shape.sharedBytes();
  return source;
}

gpu::KernelSource columnPass(const kernels::Plan& plan, const char* mode) {
  return shaped({.header = "engine/fused/passes/column_pass.cuh",
                 .function = fmt::format("columnPass<{}, CarryMode::{}>", spell(plan), mode),
                 .argumentType = "ColumnArguments"},
                plan.column);
}

gpu::KernelSource rowPass(const kernels::Plan& plan, const char* mode) {
  return shaped({.header = "engine/fused/passes/row_pass.cuh",
                 .function = fmt::format("rowPass<{}, RowMode::{}>", spell(plan), mode),
                 .argumentType = "RowArguments"},
                plan.row);
}

}  // namespace

FusedSources::FusedSources(const kernels::Plan& plan)
    : begin(columnPass(plan, "kBegin")),
      iterate(columnPass(plan, "kIterate")),
      end(columnPass(plan, "kEnd")),
      square(rowPass(plan, "kSquare")),
      keepFactor(rowPass(plan, "kKeepFactor")),
      multiply(rowPass(plan, "kMultiply")) {}

}  // namespace culehmer
