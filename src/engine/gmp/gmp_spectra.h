// Spectra in exact arithmetic, where each is simply its residue.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/spectra.h"

namespace culehmer {

// They use `engine` only for its registers.
std::unique_ptr<Spectra> makeGmpSpectra(Engine& engine, std::uint64_t exponent, std::size_t slots);

}  // namespace culehmer
