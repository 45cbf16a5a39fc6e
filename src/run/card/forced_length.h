// What there is to say against a length that -f or a work line forces.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "cufftbench/choice/rating.h"

namespace culehmer {

// Throws UnfitWork, with the nearest lengths, unless one of the families has it on some card.
void requireLength(std::uint64_t length, const Families& families);

// Such as "is too short for M...". `ratings` are those of that length on the card, the fastest first.
std::string troubleWithLength(std::span<const Rating> ratings, std::uint64_t exponent);

}  // namespace culehmer
