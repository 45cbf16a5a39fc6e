// Which number of a Test= or DoubleCheck= line is the exponent.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace culehmer {

struct LlNumbers {
  std::uint64_t exponent = 0;
  bool lacksPMinus1 = false;
};

// Beside the exponent there can be the bits of trial factoring and the P−1 flag, both under 100, and
// CUDALucas takes the three in any order. So a comma too few or too many can leave a line that still looks
// like work: where it could be read in two ways, this throws InputError.
LlNumbers readLlNumbers(std::vector<std::string_view> numbers);

}  // namespace culehmer
