// All of a GPU engine's kept spectra but their transforms: what each slot holds, and the checksum of every
// product.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/dwt/pipeline.h"
#include "engine/dwt/registers.h"
#include "engine/spectra.h"

namespace culehmer {

// The most that they take besides their slots; 0 for a workload that keeps none.
std::uint64_t bytesBesideSlots(std::uint64_t length, Workload workload);

std::unique_ptr<Spectra> makeDwtSpectra(gpu::Device& device, const WordLayout& layout, Registers& registers,
                                        Pipeline& pipeline, std::size_t slots);

}  // namespace culehmer
