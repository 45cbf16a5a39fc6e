// The line that reports a finished test.
#pragma once

#include <cstdint>
#include <ctime>
#include <string>
#include <string_view>

#include "files/error_counts.h"

namespace culehmer {

struct LlResult {
  std::uint64_t exponent = 0;
  bool isPrime = false;
  std::uint64_t res64 = 0;
  std::uint64_t shift = 0;   // after the last iteration
  std::uint64_t length = 0;  // in words; 0 for an exact engine
  ErrorCounts errors{};
};

// PrimeNet's format. `id` is the assignment's key, or empty.
std::string jsonResult(const LlResult& result, std::string_view id, std::time_t when);

// CUDALucas's format, with our name in it.
std::string textResult(const LlResult& result, std::string_view id);

}  // namespace culehmer
