#pragma once

#include <cstdlib>
#include <string_view>

namespace culehmer::platform {

// Empty if it is not set.
inline std::string_view environmentVariable(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  return value == nullptr ? "" : value;
}

}  // namespace culehmer::platform
