#include "engine/family.h"

#include <algorithm>
#include <cmath>

#include "engine/cufft/cufft_family.h"
#include "engine/fused/fused_family.h"

namespace culehmer {

std::uint64_t EngineFamily::cautiousExponent(std::uint64_t length) const {
  return exponentAt(length, traits_.cautiousBits);
}

std::uint64_t EngineFamily::boldestExponent(std::uint64_t length) const {
  return exponentAt(length, traits_.boldestBits);
}

Families builtInFamilies() { return {&fusedFamily(), &hybridFamily(), &cufftFamily()}; }

const EngineFamily* familyNamed(const Families& families, std::string_view name) {
  const auto found = std::ranges::find(families, name, &EngineFamily::name);
  return found == families.end() ? nullptr : *found;
}

// Twice the length makes products √2 times larger, and the transform a little less exact. The exponents of
// -cufftbench come from this, so reports would no longer compare if it changed.
std::uint64_t exponentAt(std::uint64_t length, double bitsAt4M) {
  constexpr double kBitsLostPerDoubling = 0.272;
  const auto words = static_cast<double>(length);
  return static_cast<std::uint64_t>(words * (bitsAt4M - kBitsLostPerDoubling * (std::log2(words) - 22)));
}

}  // namespace culehmer
