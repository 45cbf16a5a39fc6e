// Transforms by cuFFT, which is loaded only if a plan is asked for.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "gpu/cuda/context.h"

namespace culehmer::gpu {

// Both throw Unavailable where there is no cuFFT.
std::string cufftVersion(const Context& context);
Fft planWithCufft(std::shared_ptr<const Context> context, Owned<CUstream> stream, std::size_t points);

}  // namespace culehmer::gpu
