// Kept spectra with cuFFT's transforms. A slot always holds a whole spectrum, and terms on their way lie in
// the transform's own points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/cufft/cufft_transform.h"
#include "engine/dwt/spectra/spectrum_steps.h"

namespace culehmer {

std::uint64_t cufftSlotBytes(std::uint64_t length);

std::unique_ptr<SpectrumSteps> makeCufftSpectra(gpu::Device& device, CufftTransform& transform,
                                                const CufftSources& sources, std::size_t slots);

}  // namespace culehmer
