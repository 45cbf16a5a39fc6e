// The largest exponent that a length can take. docs/internals/round-off.md has the reasoning and the
// evidence.
#pragma once

#include <cstdint>

#include "cufftbench/choice/engine_choice.h"
#include "engine/round_off.h"

namespace culehmer {

// From the round-off of full-size values at one exponent: the exponent at which a whole test is expected to
// pass kRoundOffLimit 0.05 times.
std::uint64_t largestSafeExponent(const EngineChoice& choice, std::uint64_t exponent,
                                  const RoundOff& measured);

}  // namespace culehmer
