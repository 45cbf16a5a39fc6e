// The buffers and kernels of one plan on a card, in any arithmetic.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "engine/dwt/weights.h"
#include "engine/fused/arithmetic/arithmetic.h"
#include "engine/fused/fields/root_tables.h"
#include "engine/fused/fused_sources.h"
#include "gpu/kernel.h"

namespace culehmer {

template <class A>
class FusedPipeline final : public Pipeline {
  using Plan = kernels::Plan;
  using ColumnArguments = kernels::ColumnArguments<A>;
  using RowArguments = kernels::RowArguments<A>;
  using Fields = A::Fields;
  using Factor = A::Factor;

 public:
  FusedPipeline(gpu::Device& device, const WordLayout& layout, const Plan& plan, const FusedHints& hints,
                const Weights<Factor>& weights, const FusedSources& sources, bool hasChecksums)
      : Pipeline(device),
        device_(&device),
        plan_(plan),
        points_(device, product(plan.bands(), plan.bandStride())),
        roots_(device, plan),
        tileWeights_(weights.forBlocks(
            device, plan.tiles(), [&](int tile) { return tile * 2 * plan.column.lines; }, scalesOf(plan))),
        taskWeights_(
            weights.forThreads(device, plan.column.innerTasks(),
                               [&](int task) { return plan.column.firstPoint(task) * 2 * plan.columns(); })),
        messages_(device, product(plan.mailSlots + 1, plan.rows() / plan.carriesPerMessage())),
        wholeCarries_(device, plan.carriesPerMessage() > 1 ? product(plan.mailSlots + 1, plan.rows()) : 1),
        finished_(device, plan.tiles() + 1),
        turns_(device, kernels::kTurnCounters),
        parities_(device, plan.usesParities ? product(2, plan.allColumnTasks()) : 1),
        begin_(device, sources.begin, plan.tiles()),
        iterate_(inClusters(device, sources.iterate, plan.tiles() + 1, hints.tilesInCluster)),
        end_(device, sources.end, plan.tiles() + 1),
        endProduct_(device, sources.endProduct, plan.tiles() + 1),
        square_(device, sources.square, plan.pairs() + 1),
        keepFactor_(device, sources.keepFactor, plan.pairs() + 1),
        multiply_(device, sources.multiply, plan.pairs() + 1),
        column_(columnArguments(layout, hints, weights)),
        row_{.points = points_.data(),
             .factor = nullptr,
             .state = state().data(),
             .turns = turns_.data(),
             .roots = roots_.forRows(),
             .hints = hints.row,
             .hasChecksums = hasChecksums} {}

  [[nodiscard]] std::string_view name() const override { return arithmeticOf(plan_).family.name; }

  void begin(gpu::Buffer<int>& words) override { begin_(with(words)); }
  void square() override { square_(row_); }
  void carry() override { iterate_(column_); }
  void end(gpu::Buffer<int>& words) override { end_(with(words)); }
  void endProduct(gpu::Buffer<int>& words) override { endProduct_(with(words)); }
  void keepFactor() override { keepFactor_(withFactor()); }
  void multiply() override { multiply_(withFactor()); }

 private:
  static std::size_t product(int a, int b) { return static_cast<std::size_t>(a) * b; }

  static WeightScales scalesOf(const Plan& plan) {
    if (!plan.arithmetic.sizesTellPass) return {};
    return {.forward = kernels::kWeightScale, .inverse = -kernels::kProductScale};
  }

  // Idle blocks fill up the last cluster.
  static gpu::Kernel<ColumnArguments> inClusters(gpu::Device& device, gpu::KernelSource source, int blocks,
                                                 int size) {
    source.blocksInCluster = size;
    return gpu::Kernel<ColumnArguments>(device, std::move(source), (blocks + size - 1) / size * size);
  }

  [[nodiscard]] ColumnArguments columnArguments(const WordLayout& layout, const FusedHints& hints,
                                                const Weights<Factor>& weights) {
    ColumnArguments arguments{.points = points_.data(),
                              .words = nullptr,
                              .state = state().data(),
                              .turns = turns_.data(),
                              .roots = roots_.forColumns(),
                              .mail = {messages_.data(), wholeCarries_.data(), finished_.data()},
                              .parities = parities_.data(),
                              .tileWeights = tileWeights_.table(),
                              .taskWeights = taskWeights_.table(),
                              .geometry = layout.geometry(),
                              .hints = hints.column,
                              .steps = {}};
    const int groupSteps = plan_.stepsInGroup();
    const int strideWords = plan_.words() / plan_.column.inner;
    for (int i = 0; i < plan_.steps(); ++i) {
      weights.setStep(arguments.steps, i, i / groupSteps * strideWords + i % groupSteps);
    }
    return arguments;
  }

  [[nodiscard]] ColumnArguments with(gpu::Buffer<int>& words) const {
    ColumnArguments arguments = column_;
    arguments.words = words.data();
    return arguments;
  }

  [[nodiscard]] RowArguments withFactor() {
    if (!factor_) factor_.emplace(*device_, product(2 * plan_.pairs(), plan_.columns()));
    RowArguments arguments = row_;
    arguments.factor = factor_->data();
    return arguments;
  }

  gpu::Device* device_;
  Plan plan_;
  gpu::Buffer<typename Fields::Point> points_;
  std::optional<gpu::Buffer<typename Fields::Point>> factor_;
  AllTables<Fields> roots_;
  WeightBuffers<Factor> tileWeights_;
  WeightBuffers<Factor> taskWeights_;
  gpu::Buffer<long long> messages_;
  gpu::Buffer<long long> wholeCarries_;
  gpu::Buffer<long long> finished_;
  gpu::Buffer<kernels::TurnCounter> turns_;
  gpu::Buffer<kernels::TaskParities> parities_;
  gpu::Kernel<ColumnArguments> begin_;
  gpu::Kernel<ColumnArguments> iterate_;
  gpu::Kernel<ColumnArguments> end_;
  gpu::Kernel<ColumnArguments> endProduct_;
  gpu::Kernel<RowArguments> square_;
  gpu::Kernel<RowArguments> keepFactor_;
  gpu::Kernel<RowArguments> multiply_;
  ColumnArguments column_;
  RowArguments row_;
};

template <class A>
std::unique_ptr<Pipeline> makeFusedPipeline(gpu::Device& device, const WordLayout& layout,
                                            const kernels::Plan& plan, const FusedHints& hints,
                                            Workload workload,
                                            const WeightFormat<typename A::Factor>& format) {
  const FusedSources sources(plan, workload);
  device.prepare(sources.needed);
  const Weights<typename A::Factor> weights(layout, format);
  return std::make_unique<FusedPipeline<A>>(device, layout, sources.plan, hints, weights, sources,
                                            workload.hasChecksums());
}

}  // namespace culehmer
