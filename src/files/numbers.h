// Exponents and lengths as people write them, on the command line or in a file. Bad ones throw InputError.
#pragma once

#include <cstdint>
#include <string_view>

namespace culehmer {

// A checkpoint has 32 bits for the exponent. This is the last prime that fits.
inline constexpr std::uint64_t kLargestExponent = 4'294'967'291;

std::uint64_t parseExponent(std::string_view text);

// Words, or with K or M after it 2^10 or 2^20 words. 0 leaves the choice to the program.
std::uint64_t parseLength(std::string_view text);

std::uint64_t parseNumber(std::string_view text, std::uint64_t least, std::uint64_t most);

}  // namespace culehmer
