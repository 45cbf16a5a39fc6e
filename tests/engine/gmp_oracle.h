// Checks an engine against GMP.
#pragma once

#include <gmpxx.h>

#include <cstdint>

#include "engine/engine.h"

namespace culehmer::test {

// The same for the same exponent and seed.
mpz_class randomResidue(std::uint64_t exponent, unsigned seed);

// Each starts from random full-size values, and also expects a round-off that is above 0 and within the
// limit.
void expectLucasLehmerSteps(Engine& engine, std::uint64_t exponent, std::uint64_t steps, std::uint64_t shift);
void expectSquarings(Engine& engine, std::uint64_t exponent, std::uint64_t count);
void expectProduct(Engine& engine, std::uint64_t exponent);
void expectPower(Engine& engine, std::uint64_t exponent, std::uint64_t count, const mpz_class& bits);
void expectTripling(Engine& engine, std::uint64_t exponent, std::uint64_t count);

// All but tripling. The shifts are 0, 1, p − 1, and those that put the subtracted 2 on the top and the bottom
// bit.
void expectAllArithmetic(Engine& engine, std::uint64_t exponent);

// These take an engine that keeps spectra. The first takes products of slots in every form that they can
// have.
void expectKeptProducts(Engine& engine, std::uint64_t exponent);

// In place, from so many taps and terms, which are drawn from `distinct` values and 0. It returns the worst
// round-off of the sums. Of many results, only some are compared, but each of those exactly.
double expectConvolution(Engine& engine, std::uint64_t exponent, unsigned taps, unsigned terms,
                         unsigned distinct);

}  // namespace culehmer::test
