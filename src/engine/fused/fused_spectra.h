// Kept spectra in the two passes.
//
// The column pass leaves a slot half transformed, and it stays so until it is next used. The row pass of that
// product then finishes the transform on its way, and keeps the spectrum only if the slot is not the
// result's.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "engine/convolution/slab.h"
#include "engine/dwt/spectra/spectrum_steps.h"
#include "engine/fused/fused_kernels.h"

namespace culehmer {

template <class A>
class FusedSpectra final : public SpectrumSteps {
  using ColumnArguments = kernels::ColumnArguments<A>;
  using RowArguments = kernels::KeptRowArguments<A>;

 public:
  // `column` and `row` are the arguments of a squaring.
  FusedSpectra(gpu::Device& device, const kernels::Plan& plan, const FieldsInSource& fields,
               FusedKernels<A>& kernels, const ColumnArguments& column, const kernels::RowArguments<A>& row,
               std::size_t slots)
      : slab_(device, slots, plan.storedPoints(), fields, plan),
        mail_(device, plan),
        kernels_(kernels),
        column_(column),
        row_{row, nullptr, nullptr, nullptr},
        isSpectrum_(slots) {
    column_.mail = mail_.arguments();
    RowArguments forFactors = rowsOf(0, 0);
    forFactors.pairFactors = slab_.pairFactors();
    kernels_.keep(forFactors);
  }

  void begin(Slot to, gpu::Buffer<int>& words, kernels::IterationState* books) override {
    column_.words = words.data();
    kernels_.begin(columnsOf(to, books));
    isSpectrum_[to] = false;
  }

  void copy(Slot to, Slot from) override {
    slab_.queueCopy(to, from);
    isSpectrum_[to] = isSpectrum_[from];
  }

  void convolve(std::span<const Slot> to, std::span<const Slot> taps, std::span<const Slot> terms) override {
    for (const Slot slot : taps) finishTransform(slot);
    for (const Slot slot : terms) finishTransform(slot);
    slab_.convolve(to, taps, terms);
  }

  void multiply(Slot to, Slot a, Slot b) override {
    if (!isSpectrum_[b] && (isSpectrum_[a] || b == to)) std::swap(a, b);
    finishTransform(b);
    RowArguments arguments = rowsOf(to, a);
    arguments.factor = slab_.at(b);
    if (isSpectrum_[a]) {
      kernels_.fromKept(arguments);
    } else {
      if (a != to) arguments.kept = slab_.at(a);
      kernels_.multiply(arguments);
      isSpectrum_[a] = true;
    }
  }

  void transformBack(Slot sum) override { kernels_.fromKept(rowsOf(sum, sum)); }

  void carry(Slot terms, kernels::IterationState* books) override {
    kernels_.iterate(columnsOf(terms, books));
    isSpectrum_[terms] = false;
  }

  void end(Slot terms, gpu::Buffer<int>& words, kernels::IterationState* books) override {
    column_.words = words.data();
    kernels_.end(columnsOf(terms, books));
  }

 private:
  void finishTransform(Slot slot) {
    if (slot == kZeroSlot || isSpectrum_[slot]) return;
    RowArguments arguments = rowsOf(slot, slot);
    arguments.kept = slab_.at(slot);
    kernels_.keep(arguments);
    isSpectrum_[slot] = true;
  }

  [[nodiscard]] RowArguments rowsOf(Slot to, Slot from) const {
    RowArguments arguments = row_;
    arguments.points = slab_.at(from);
    arguments.results = slab_.at(to);
    return arguments;
  }

  [[nodiscard]] const ColumnArguments& columnsOf(Slot slot, kernels::IterationState* books) {
    column_.points = slab_.at(slot);
    column_.state = books;
    return column_;
  }

  Slab<typename A::Fields> slab_;
  MailBuffers mail_;
  FusedKernels<A>& kernels_;
  ColumnArguments column_;
  RowArguments row_;
  std::vector<bool> isSpectrum_;
};

}  // namespace culehmer
