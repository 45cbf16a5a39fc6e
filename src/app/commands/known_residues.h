// The answers that the self-tests look for.
#pragma once

#include <cstdint>
#include <span>

namespace culehmer {

inline constexpr std::uint64_t kSelfTestIterations = 10'000;

struct KnownResidue {
  std::uint64_t exponent;
  std::uint64_t res64;  // after kSelfTestIterations
};

std::span<const KnownResidue> shortSelfTest();
std::span<const KnownResidue> longSelfTest();

}  // namespace culehmer
