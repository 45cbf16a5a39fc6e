// The transforms that a convolution across spectra may take: their lengths, their kernels and their lists.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "engine/convolution/arguments.cuh"
#include "engine/spectra.h"
#include "gpu/device.h"

namespace culehmer {

// A header that has convolution.cuh and the arithmetic of some fields, and how it spells their FieldList.
struct FieldsInSource {
  std::string header;
  std::string name;
};

// The longest that fits the card's shared memory, and that the prime has roots for unless it is 0.
int mostTermsAcross(const gpu::DeviceInfo& card, int prime = 0);

// The shortest that holds so many terms. Throws std::logic_error for too many.
int lengthAcross(std::size_t terms, int mostTerms);

gpu::KernelSource convolutionKernel(const FieldsInSource& fields, int length);

// For the lists that Spectra::convolve takes.
std::vector<kernels::SlotsAcross> slotsAcross(int length, std::span<const Slot> to,
                                              std::span<const Slot> taps, std::span<const Slot> terms);

}  // namespace culehmer
