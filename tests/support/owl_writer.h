// Files as PRPLL and gpuowl write them, from the definitions and by GMP. It shares only the checksums with
// the program, and those have tests of their own.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>

#include "support/folder.h"

namespace culehmer::test {

std::string littleEndian32(std::uint64_t number);

// ⌈p / 32⌉ words, the lowest first; and those after their CRC.
std::string owlWords(const mpz_class& value, std::uint64_t exponent);
std::string owlWordsAfterCrc(const mpz_class& value, std::uint64_t exponent);

// R(0) · R(block) ⋯ R(iteration − block)
mpz_class trueGerbiczProduct(std::uint64_t exponent, std::uint64_t iteration, std::uint64_t block);

inline constexpr std::uint64_t kOwlBlock = 200;
inline constexpr int kOwlFailedChecks = 2;

// Whole saves in PRPLL's present formats.
std::string prpllLlSave(std::uint64_t exponent, std::uint64_t iteration, const mpz_class& value);
std::string prpllPrpSave(std::uint64_t exponent, std::uint64_t iteration, const mpz_class& product,
                         const mpz_class& term);

// These write true ones where PRPLL would, and return the save's name.
std::string writePrpllLlSave(const Folder& folder, std::uint64_t exponent, std::uint64_t iteration);
std::string writePrpllPrpSave(const Folder& folder, std::uint64_t exponent, std::uint64_t iteration);

// Those up to `iteration`. gpuowl puts the CRC last.
void writeOwlProofTerms(const Folder& folder, std::uint64_t exponent, unsigned power, std::uint64_t iteration,
                        bool crcIsLast = false);

// It makes the folders on the way.
void writeBelow(const Folder& folder, const std::string& name, const std::string& bytes);

}  // namespace culehmer::test
