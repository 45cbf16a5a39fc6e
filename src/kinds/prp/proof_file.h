// PrimeNet's PRP proof file, version 2 (docs/using/prp.md).
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace culehmer {

// The evidence that some squarings end in `last`.
struct ProofPart {
  mpz_class last;
  std::vector<mpz_class> middles{};  // as many as the power
};

struct Proof {
  std::uint64_t exponent = 0;
  std::vector<std::string> factors{};
  unsigned hashBits = 64;
  std::vector<ProofPart> parts{};  // ours have one; Prime95 may cut a test into several of equal length

  [[nodiscard]] unsigned power() const { return static_cast<unsigned>(parts.front().middles.size()); }
};

std::string encodeProof(const Proof& proof);

// Both throw InputError. The header must agree with the file's size before anything large is read.
Proof decodeProof(std::istream& stream, std::uint64_t size);
Proof readProof(const std::filesystem::path& file);

}  // namespace culehmer
