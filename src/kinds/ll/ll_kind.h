// The Lucas-Lehmer test, as a kind of work.
#pragma once

#include <ctime>

#include "kinds/built_in.h"
#include "math/outcomes.h"

namespace culehmer {

// Puts the fields of a Test= line in `assignment`. Beside the exponent there can be the bits of trial
// factoring and the P−1 flag, both under 100, and CUDALucas takes the three in any order. So a comma too few
// or too many can leave a line that still looks like work: where it could be read in two ways, this throws
// InputError.
void readLlFields(const LineParts& line, Assignment& assignment);

// The one that was asked for, or else a random one.
std::uint64_t initialShift(const KindSettings& settings, std::uint64_t exponent);

// PrimeNet's format, and CUDALucas's with our name in it. `id` is the assignment's key, or empty.
std::string jsonResult(const LlResult& result, std::string_view id, std::time_t when);
std::string textResult(const LlResult& result, std::string_view id);

}  // namespace culehmer
