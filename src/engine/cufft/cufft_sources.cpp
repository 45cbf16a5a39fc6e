#include "engine/cufft/cufft_sources.h"

#include <fmt/format.h>

#include "engine/cufft/kernels/arguments.cuh"

namespace culehmer {
namespace {

// Enough threads to keep the memory busy, each with the registers that it needs.
constexpr int kBlocksPerMultiprocessor = 4;

constexpr const char* kKeptHeader = "engine/cufft/kernels/kept.cuh";

gpu::KernelSource carrySource(const std::string& function) {
  return {.header = "engine/cufft/kernels/carry.cuh",
          .function = function,
          .argumentType = "CarryArguments",
          .threads = kernels::kCarryThreads,
          .blocksPerMultiprocessor = kBlocksPerMultiprocessor,
          .sharedBytes = sizeof(kernels::CarryMemory)};
}

gpu::KernelSource carrySource(const char* mode, Workload workload) {
  return carrySource(
      fmt::format("carry<CarryMode::{}, {}, {}>", mode, workload.hasChecksums(), workload.triples));
}

gpu::KernelSource pairSource(const char* header, const std::string& function, const char* argumentType) {
  return {.header = header,
          .function = function,
          .argumentType = argumentType,
          .threads = kernels::kProductThreads,
          .blocksPerMultiprocessor = kBlocksPerMultiprocessor};
}

}  // namespace

CufftSources::CufftSources(Workload workload)
    : edges(carrySource(fmt::format("edgeCarries<{}>", workload.triples))),
      begin(carrySource("kBegin", workload)),
      iterate(carrySource("kIterate", workload)),
      end(carrySource("kEnd", workload)),
      product(pairSource("engine/cufft/kernels/product.cuh",
                         fmt::format("pointwiseProduct<{}>", workload.triples), "ProductArguments")),
      keep(pairSource(kKeptHeader, "keepSpectrum", "KeptArguments")),
      restore(pairSource(kKeptHeader, "restoreSpectrum", "KeptArguments")),
      fields{.header = kKeptHeader, .name = "FieldList<Floating<double>>"} {}

}  // namespace culehmer
