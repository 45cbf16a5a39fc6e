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

// The PrimeNet account and the computer that did the work. Either may be empty.
struct Credit {
  std::string user;
  std::string computer;
};

// Takes the text of either from a setting. Throws InputError for one that would pass the result off as
// another program's.
std::string parseCreditName(std::string_view text);

// Each of these takes a line of either format.
std::string withCredit(std::string_view line, const Credit& credit);
std::string withKey(std::string_view line, std::string_view id);  // in place of any that it has

}  // namespace culehmer
