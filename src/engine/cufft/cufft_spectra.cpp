#include "engine/cufft/cufft_spectra.h"

#include "engine/convolution/slab.h"

namespace culehmer {
namespace {

// The frequencies from 0 to n/2 and their mirrors. The last of them has a cache line to itself.
std::size_t slotPointsFor(std::size_t points) { return points + kernels::kLinePoints; }

class CufftSpectra final : public SpectrumSteps {
 public:
  CufftSpectra(gpu::Device& device, CufftTransform& transform, const CufftSources& sources, std::size_t slots)
      : transform_(transform),
        slab_(device, slots, slotPointsFor(transform.points().size()), sources.fields),
        keep_(device, sources.keep, transform.pairBlocks()),
        restore_(device, sources.restore, transform.pairBlocks()) {
    keep_({transform_.pairArguments(), slab_.at(0), nullptr, slab_.pairFactors()});
  }

  void begin(Slot to, gpu::Buffer<int>& words, kernels::IterationState* books) override {
    transform_.begin(words, books);
    keep(to);
  }

  void copy(Slot to, Slot from) override { slab_.queueCopy(to, from); }

  void convolve(std::span<const Slot> to, std::span<const Slot> taps, std::span<const Slot> terms) override {
    slab_.convolve(to, taps, terms);
  }

  void multiply(Slot /*to*/, Slot a, Slot b) override { restore(a, slab_.at(b)); }
  void transformBack(Slot sum) override { restore(sum, nullptr); }

  void carry(Slot terms, kernels::IterationState* books) override {
    transform_.carry(books);
    keep(terms);
  }

  void end(Slot /*terms*/, gpu::Buffer<int>& words, kernels::IterationState* books) override {
    transform_.end(words, books);
  }

 private:
  void keep(Slot to) {
    transform_.forward();
    keep_({transform_.pairArguments(), slab_.at(to), nullptr, nullptr});
  }

  void restore(Slot from, kernels::Complex* factor) {
    restore_({transform_.pairArguments(), slab_.at(from), factor, nullptr});
    transform_.inverse();
  }

  CufftTransform& transform_;
  Slab<kernels::FieldList<kernels::Floating<double>>> slab_;
  gpu::Kernel<kernels::KeptArguments> keep_, restore_;
};

}  // namespace

std::uint64_t cufftSlotBytes(std::uint64_t length) {
  return slotPointsFor(length / 2) * sizeof(kernels::Complex);
}

std::unique_ptr<SpectrumSteps> makeCufftSpectra(gpu::Device& device, CufftTransform& transform,
                                                const CufftSources& sources, std::size_t slots) {
  return std::make_unique<CufftSpectra>(device, transform, sources, slots);
}

}  // namespace culehmer
