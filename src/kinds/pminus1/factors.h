// The CPU's part of P−1: stage 1's exponent, and the factors that a residue shows. At a real size each takes
// up to minutes, and cannot be interrupted.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>
#include <vector>

#include "kinds/pminus1/bounds.h"

namespace culehmer {

// E = 2p · lcm(1, ..., B1).
mpz_class stage1Exponent(std::uint64_t exponent, std::uint64_t b1);

// The factors that `multiple` has in common with what the `known` ones leave of 2^p − 1, in decimal and in
// rising order. Each has been verified by division, and is a prime unless P−1 within `bounds` cannot split
// it. None is all that was left.
std::vector<std::string> factorsShownBy(const mpz_class& multiple, std::uint64_t exponent,
                                        const std::vector<std::string>& known, Bounds bounds);

bool isPrimeFactor(const std::string& factor);

}  // namespace culehmer
