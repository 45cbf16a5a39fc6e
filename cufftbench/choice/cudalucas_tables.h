// The two files in which CUDALucas keeps its own tuning for a card.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "common/warn.h"

namespace culehmer {

// The lengths, in words and rising order, that begin the lines of a "<card> fft.txt" or "<card> threads.txt".
std::vector<std::uint64_t> parseCudaLucasLengths(std::string_view bytes);

// The lengths in both files: those at which cuFFT did well on this card. Their other columns describe
// CUDALucas's own kernels, and mean nothing here.
std::vector<std::uint64_t> readCudaLucasLengths(const std::filesystem::path& folder, std::string_view card,
                                                const Warn& warn);

}  // namespace culehmer
