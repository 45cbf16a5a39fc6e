// The line that reports a finished test.
#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "common/io/sealed_record.h"
#include "math/outcomes.h"

namespace culehmer {

// The members that PrimeNet wants in every result, after a kind's findings.
void addHowItRan(Json& line, const HowItRan& ran, std::uint64_t shift = 0);

// With our name, the time and the assignment's key, which may be empty.
std::string signedOff(Json line, std::string_view id, std::time_t when);

// The PrimeNet account and the computer that did the work. Either may be empty.
struct Credit {
  std::string user;
  std::string computer;
};

// Takes the text of either from a setting. Throws InputError for one that would pass the result off as
// another program's.
std::string parseCreditName(std::string_view text);

// Each of these takes a line of JSON, or one in CUDALucas's form. The key comes last in both.
std::string withCredit(std::string_view line, const Credit& credit);
std::string withKey(std::string_view line, std::string_view id);  // in place of any that it has

}  // namespace culehmer
