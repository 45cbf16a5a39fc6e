// The largest exponent that a length can take. docs/internals/round-off.md has the reasoning and the
// evidence.
#pragma once

#include <cstdint>

#include "engine/round_off.h"

namespace culehmer {

// From the round-off of full-size values at one exponent: the exponent at which a whole test is expected to
// pass kRoundOffLimit 0.05 times.
std::uint64_t largestSafeExponent(std::uint64_t length, std::uint64_t exponent, const RoundOff& measured);

// For a length that has not been measured: safe for the least accurate of those that have.
std::uint64_t cautiousExponent(std::uint64_t length);

// Near the limit of most lengths, yet safe on any for the few iterations of a bench.
std::uint64_t typicalExponent(std::uint64_t length);

// More than any length has been measured to take. A file that claims more is not believed.
std::uint64_t boldestExponent(std::uint64_t length);

}  // namespace culehmer
