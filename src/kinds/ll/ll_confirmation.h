// A second opinion before a prime is announced.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.h"
#include "loop/user_link.h"
#include "math/lucas_sequence.h"

namespace culehmer {

// Any value at all that reaches zero in k steps shows that every prime factor of 2^p − 1 is ±1 modulo 2^k.
// No fault comes upon such a value for k = 1000, so repeating that many steps is enough.
constexpr std::uint64_t confirmationStart(std::uint64_t exponent) {
  constexpr std::uint64_t kConfirmingIterations = 1000;
  return lastIteration(exponent) > kConfirmingIterations ? lastIteration(exponent) - kConfirmingIterations
                                                         : 0;
}

enum class Confirmation : std::uint8_t { kPrime, kRefuted };

// Runs from `from` to the end with another shift. A prime must pass through ±2^((p + 1) / 2) to zero.
// Nothing if a stop was requested first. Throws Setback for too much round-off.
std::optional<Confirmation> confirmPrime(Engine& engine, const LlTerm& from, UserLink& user);

}  // namespace culehmer
