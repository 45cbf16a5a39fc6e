// The answers that the self-tests look for.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace culehmer {

inline constexpr std::uint64_t kSelfTestIterations = 10'000;

struct KnownResidue {
  std::uint64_t exponent;
  std::uint64_t res64;  // after kSelfTestIterations
};

std::span<const KnownResidue> shortSelfTest();
std::span<const KnownResidue> longSelfTest();

// P−1 finds it with these bounds, and no lower ones.
struct KnownFactor {
  std::uint64_t exponent;
  std::uint64_t b1;
  std::uint64_t b2;
  std::string_view factor;
};

std::span<const KnownFactor> knownFactors(bool forLongTest);

}  // namespace culehmer
