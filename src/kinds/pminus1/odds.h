// How likely P−1 is to find a factor.
#pragma once

#include <cstdint>

#include "kinds/pminus1/bounds.h"

namespace culehmer {

// Dickman's ρ: the share of numbers n that have no prime factor above n^(1/u).
double dickman(double u);

// From 0 to 1, where trial factoring has shown that there is none under 2^bits.
double chanceOfFactor(std::uint64_t exponent, double bits, Bounds bounds);

// About how far GIMPS takes trial factoring before P−1.
double usualTrialBits(std::uint64_t exponent);

}  // namespace culehmer
