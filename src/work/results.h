// The line that reports a finished test.
#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "math/outcomes.h"

namespace culehmer {

// PrimeNet's format. `id` is the assignment's key, or empty.
std::string jsonResult(const LlResult& result, std::string_view id, std::time_t when);
std::string jsonResult(const PrpResult& result, std::string_view id, std::time_t when);
std::string jsonResult(const CertResult& result, std::string_view id, std::time_t when);

// CUDALucas's format, with our name in it.
std::string textResult(const LlResult& result, std::string_view id);

// Gives a key to a line of either format that has none. The key comes last in both.
std::string withKey(std::string_view line, std::string_view id);

}  // namespace culehmer
