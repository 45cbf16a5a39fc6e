// The contents of PRPLL's and gpuowl's saves and proof terms (docs/using/from-prpll.md).
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/clock_time.h"

namespace culehmer {

enum class OwlTest : std::uint8_t { kLl, kPrp };

// The line of text that opens a save.
struct OwlHeader {
  OwlTest test = OwlTest::kLl;
  std::uint64_t exponent = 0;
  std::uint64_t iteration = 0;
  Seconds elapsed{};

  // Of a PRP test only.
  std::uint64_t block = 0;  // the iterations between two factors of the Gerbicz product
  std::uint64_t res64 = 0;  // of the term at `iteration`
  std::uint32_t failedChecks = 0;

  // At most one of these guards the body.
  bool crcFollows = false;
  std::optional<std::uint64_t> crc{};
  std::optional<std::uint64_t> blake2b{};
};

// From the start of a save. Nothing if that has no form that we know.
std::optional<OwlHeader> parseOwlHeader(std::string_view start);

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
