// The kinds of value that both flags and ini keys take. Bad ones throw InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cufftbench/choice/engine_request.h"

namespace culehmer {

inline constexpr std::uint64_t kLongestInterval = 5'000'000'000;

// A number of iterations, from 1 up.
std::uint64_t parseInterval(std::string_view text);

// A card's index, PCI address or UUID.
std::string parseDevice(std::string_view text);

// "all", or cards with commas between them.
std::vector<std::string> parseDevices(std::string_view text);

// Nothing for "auto".
std::optional<unsigned> parseWorkers(std::string_view text);

std::string parseLabel(std::string_view text);

// "auto", "gmp" or a family's name.
std::string parseEngine(std::string_view text, const Families& families);

// In hundredths, as CUDALucas has it.
double parseErrorLimit(std::string_view text);

// Nothing for "auto".
std::optional<unsigned> parseProofPower(std::string_view text);

// In bytes, from such as 7G or 1500M. Nothing for "auto".
std::optional<std::uint64_t> parseMemory(std::string_view text);

std::filesystem::path parsePath(std::string_view text);

bool parseSwitch(std::string_view text);

}  // namespace culehmer
