// The irrational-base DWT with cuFFT's transforms: any card, and any 7-smooth multiple of 1K.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/engine.h"
#include "gpu/device.h"

namespace culehmer {

// A carry is taken in by four words: see WordGroup::absorb.
inline constexpr std::uint64_t kCufftFewestBits = 6;

// Enough for any exponent under 2^32, with some lengths to spare.
inline constexpr std::uint64_t kCufftLongest = std::uint64_t{384} << 20;

bool cufftHasLength(std::uint64_t length);

std::unique_ptr<Engine> makeCufftEngine(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                        std::uint64_t length, Workload workload = {});

// Every kernel that the engine may compile.
std::vector<gpu::KernelSource> cufftKernels(Workload workload = {});

}  // namespace culehmer
