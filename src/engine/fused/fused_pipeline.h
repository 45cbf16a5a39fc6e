// The buffers and kernels of one plan on a card, in any arithmetic.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "engine/dwt/weights.h"
#include "engine/fused/arithmetic/arithmetic.h"
#include "engine/fused/fields/root_tables.h"
#include "engine/fused/fused_spectra.h"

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
        points_(device, plan.storedPoints()),
        roots_(device, plan),
        tileWeights_(weights.forBlocks(
            device, plan.tiles(), [&](int tile) { return tile * 2 * plan.column.lines; }, scalesOf(plan))),
        taskWeights_(
            weights.forThreads(device, plan.column.innerTasks(),
                               [&](int task) { return plan.column.firstPoint(task) * 2 * plan.columns(); })),
        mail_(device, plan),
        turns_(device, kernels::kTurnCounters),
        parities_(device, plan.usesParities ? 2 * plan.allColumnTasks() : 1),
        kernels_(device, sources, hints),
        fields_(sources.fields),
        column_(columnArguments(layout, hints, weights)),
        row_{.points = points_.data(),
             .factor = nullptr,
             .state = state().data(),
             .turns = turns_.data(),
             .roots = roots_.forRows(),
             .hints = hints.row,
             .hasChecksums = hasChecksums} {}

  [[nodiscard]] std::string_view name() const override { return arithmeticOf(plan_).family.name; }

  void begin(gpu::Buffer<int>& words) override { kernels_.begin(with(words)); }
  void square() override { kernels_.square(row_); }
  void carry() override { kernels_.iterate(column_); }
  void end(gpu::Buffer<int>& words) override { kernels_.end(with(words)); }
  void endProduct(gpu::Buffer<int>& words) override { kernels_.endProduct(with(words)); }
  void keepFactor() override { kernels_.keep({row_, nullptr, factor(), nullptr}); }

  void multiply() override {
    RowArguments arguments = row_;
    arguments.factor = factor();
    kernels_.multiplyAndAdvance({arguments, points_.data(), nullptr, nullptr});
  }

  std::unique_ptr<SpectrumSteps> openSpectra(std::size_t slots) override {
    return std::make_unique<FusedSpectra<A>>(*device_, plan_, fields_, kernels_, column_, row_, slots);
  }

 private:
  static WeightScales scalesOf(const Plan& plan) {
    if (!plan.arithmetic.sizesTellPass) return {};
    return {.forward = kernels::kWeightScale, .inverse = -kernels::kProductScale};
  }

  [[nodiscard]] ColumnArguments columnArguments(const WordLayout& layout, const FusedHints& hints,
                                                const Weights<Factor>& weights) {
    ColumnArguments arguments{.points = points_.data(),
                              .words = nullptr,
                              .state = state().data(),
                              .turns = turns_.data(),
                              .roots = roots_.forColumns(),
                              .mail = mail_.arguments(),
                              .parities = parities_.data(),
                              .tileWeights = tileWeights_.table(),
                              .taskWeights = taskWeights_.table(),
                              .geometry = layout.geometry(),
                              .hints = hints.column,
                              .rowOrigin = static_cast<unsigned>(plan_.row.origin()),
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

  [[nodiscard]] Fields::Point* factor() {
    if (!factor_) factor_.emplace(*device_, points_.size());
    return factor_->data();
  }

  gpu::Device* device_;
  Plan plan_;
  gpu::Buffer<typename Fields::Point> points_;
  std::optional<gpu::Buffer<typename Fields::Point>> factor_;
  AllTables<Fields> roots_;
  WeightBuffers<Factor> tileWeights_;
  WeightBuffers<Factor> taskWeights_;
  MailBuffers mail_;
  gpu::Buffer<kernels::TurnCounter> turns_;
  gpu::Buffer<kernels::TaskParities> parities_;
  FusedKernels<A> kernels_;
  FieldsInSource fields_;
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
