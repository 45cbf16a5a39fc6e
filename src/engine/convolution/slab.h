// The memory of an engine's kept spectra, and the convolution across them.
#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "engine/convolution/lengths_across.h"
#include "engine/fused/fields/root_tables.h"
#include "gpu/kernel.h"

namespace culehmer {

template <class Fields>
class Slab;

template <class... Field>
class Slab<kernels::FieldList<Field...>> {
  using Fields = kernels::FieldList<Field...>;
  using Arguments = kernels::ConvolutionArguments<Fields>;

 public:
  using Point = Fields::Point;

  // A slot is whole runs. Of the plan, only the prime counts.
  Slab(gpu::Device& device, std::size_t slots, std::size_t slotPoints, FieldsInSource source,
       const kernels::Plan& plan = {})
      : device_(&device),
        slotPoints_(slotPoints),
        source_(std::move(source)),
        plan_(plan),
        points_(device, slots * slotPoints),
        pairFactors_(device, slotPoints / 2) {}

  [[nodiscard]] Point* at(Slot slot) const { return points_.data() + slot * slotPoints_; }

  // The engine fills these in before the first convolution.
  [[nodiscard]] Point* pairFactors() const { return pairFactors_.data(); }

  void queueCopy(Slot to, Slot from) const { device_->copy(at(to), at(from), slotPoints_ * sizeof(Point)); }

  // As Spectra::convolve, from spectra to spectra. It waits for the card before it queues its work.
  void convolve(std::span<const Slot> to, std::span<const Slot> taps, std::span<const Slot> terms) {
    const int length = lengthAcross(terms.size(), mostTermsAcross(device_->info(), plan_.prime));
    Transform& transform = transforms_.try_emplace(length, *this, length).first->second;
    transform.slots.upload(slotsAcross(length, to, taps, terms).data());
    transform.kernel({.slab = points_.data(),
                      .pairFactors = pairFactors(),
                      .slots = transform.slots.data(),
                      .roots = {{transform.Roots<Field>::powers.data()}...},
                      .slotCount = static_cast<unsigned>(points_.size() / slotPoints_),
                      .slotPoints = static_cast<unsigned>(slotPoints_)});
  }

 private:
  template <class One>
  struct Roots {
    gpu::Buffer<typename One::Root> powers;
  };

  template <class One>
  [[nodiscard]] Roots<One> rootsOf(int length) const {
    const RootPowers<One> root(length, plan_);
    std::vector<typename One::Root> powers(length);
    for (int k = 0; k < length; ++k) powers[k] = root.root(k);
    return {{*device_, powers}};
  }

  // All that goes with one length.
  struct Transform : Roots<Field>... {
    Transform(const Slab& slab, int length)
        : Roots<Field>(slab.rootsOf<Field>(length))...,
          slots(*slab.device_, length),
          kernel(*slab.device_, convolutionKernel(slab.source_, length),
                 static_cast<unsigned>(slab.slotPoints_ * sizeof(Point) / kernels::kRunBytes)) {}

    gpu::Buffer<kernels::SlotsAcross> slots;
    gpu::Kernel<Arguments> kernel;
  };

  gpu::Device* device_;
  std::size_t slotPoints_;
  FieldsInSource source_;
  kernels::Plan plan_;
  gpu::Buffer<Point> points_;
  gpu::Buffer<Point> pairFactors_;
  std::map<int, Transform> transforms_;
};

}  // namespace culehmer
