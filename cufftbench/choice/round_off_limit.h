// The largest exponent that a length can take. docs/internals/round-off.md has the reasoning and the
// evidence.
#pragma once

#include <cstdint>
#include <optional>

#include "cufftbench/choice/engine_choice.h"
#include "engine/round_off.h"

namespace culehmer {

// From the round-off of full-size values at one exponent: the exponent at which a whole test is expected to
// pass kRoundOffLimit 0.05 times.
// `products` is how many of those that were measured a test takes, unless that is one for each iteration.
std::uint64_t largestSafeExponent(const EngineChoice& choice, std::uint64_t exponent,
                                  const RoundOff& measured, std::optional<std::uint64_t> products = {});

}  // namespace culehmer
