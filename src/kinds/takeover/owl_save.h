// The contents of PRPLL's and gpuowl's saves and proof terms (docs/using/from-prpll.md).
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string_view>

#include "kinds/takeover/owl_header.h"

namespace culehmer {

struct OwlSave {
  OwlHeader header;

  // For Lucas-Lehmer the term, with no shift. For PRP not the term R(k), but the Gerbicz product
  // R(0) · R(block) ⋯ R(k − block).
  mpz_class value;
};

// These throw InputError, whose message completes "the file ...", unless all that can be checked without
// arithmetic is as it should be.
OwlSave decodeOwlSave(std::string_view bytes, std::uint64_t exponent, OwlTest test);
mpz_class decodeOwlProofTerm(std::string_view bytes, std::uint64_t exponent);

// A number of 32 bits, lowest byte first, at the front of `bytes`.
std::uint32_t leading32(std::string_view bytes);

}  // namespace culehmer
