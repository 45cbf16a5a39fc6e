// Numbers as people write them, on the command line or in a file. Bad ones throw InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace culehmer {

// A checkpoint has 32 bits for the exponent. This is the last prime that fits.
inline constexpr std::uint64_t kLargestExponent = 4'294'967'291;

// A residue at that exponent, with room for what a file puts around it.
inline constexpr std::uint64_t kLargestResidueFile = kLargestExponent / 8 + 1000;

std::uint64_t parseExponent(std::string_view text);

// Base 3 says nothing about 2^2 − 1, which is 3.
void requirePrpExponent(std::uint64_t exponent);

// In plain decimal. Together they must divide 2^p − 1, and leave something of it to test.
std::vector<std::string> parseFactors(const std::vector<std::string_view>& texts, std::uint64_t exponent);

// "M11", or with a known factor "M11/23".
std::string numberName(std::uint64_t exponent, const std::vector<std::string>& factors);

// Words, or with K or M after it 2^10 or 2^20 words. 0 leaves the choice to the program.
std::uint64_t parseLength(std::string_view text);

std::uint64_t parseNumber(std::string_view text, std::uint64_t least, std::uint64_t most);

}  // namespace culehmer
