// The kernels of one plan with their grids, and the memory through which their blocks pass carries.
#pragma once

#include <utility>

#include "engine/fused/fused_sources.h"
#include "engine/fused/plans/hints.h"
#include "gpu/buffer.h"
#include "gpu/kernel.h"

namespace culehmer {

template <class A>
struct FusedKernels {
  using Column = gpu::Kernel<kernels::ColumnArguments<A>>;

  FusedKernels(gpu::Device& device, const FusedSources& sources, const FusedHints& hints)
      : begin(device, sources.begin, sources.plan.tiles()),
        iterate(inClusters(device, sources.iterate, sources.plan.tiles() + 1, hints.tilesInCluster)),
        end(device, sources.end, sources.plan.tiles() + 1),
        endProduct(device, sources.endProduct, sources.plan.tiles() + 1),
        square(device, sources.square, sources.plan.pairs() + 1),
        multiplyAndAdvance(device, sources.multiply, sources.plan.pairs() + 1),
        multiply(device, sources.multiply, sources.plan.pairs()),
        keep(device, sources.keep, sources.plan.pairs()),
        fromKept(device, sources.fromKept, sources.plan.pairs()) {}

  Column begin, iterate, end, endProduct;
  gpu::Kernel<kernels::RowArguments<A>> square;
  gpu::Kernel<kernels::KeptRowArguments<A>> multiplyAndAdvance;
  gpu::Kernel<kernels::KeptRowArguments<A>> multiply, keep, fromKept;  // with no block for the bookkeeping

 private:
  // Idle blocks fill up the last cluster.
  static Column inClusters(gpu::Device& device, gpu::KernelSource source, int blocks, int size) {
    source.blocksInCluster = size;
    return Column(device, std::move(source), (blocks + size - 1) / size * size);
  }
};

// A message's tag follows from the number of its product, so each sequence of products needs its own.
class MailBuffers {
 public:
  MailBuffers(gpu::Device& device, const kernels::Plan& plan)
      : messages_(device, carriesOf(plan) / plan.carriesPerMessage()),
        wholeCarries_(device, plan.carriesPerMessage() > 1 ? carriesOf(plan) : 1),
        finished_(device, plan.tiles() + 1) {}

  [[nodiscard]] kernels::MailArguments arguments() const {
    return {messages_.data(), wholeCarries_.data(), finished_.data()};
  }

 private:
  static std::size_t carriesOf(const kernels::Plan& plan) {
    return static_cast<std::size_t>(plan.mailSlots + 1) * plan.rows();
  }

  gpu::Buffer<long long> messages_, wholeCarries_, finished_;
};

}  // namespace culehmer
