// Which terms of a PRP test its proof is made from. A proof of power k halves the test k times over, and
// level i of it, from 0, takes 2^i terms. So the first k − 1 levels are the proof of power k − 1.
#pragma once

#include <cstdint>
#include <map>

namespace culehmer {

inline constexpr unsigned kHighestProofPower = 13;

// What is left of `squarings` after so many halvings, each rounded up.
constexpr std::uint64_t spanAfter(std::uint64_t squarings, unsigned halvings) {
  return ((squarings - 1) >> halvings) + 1;
}

// The level of each iteration whose term is needed, apart from the last.
std::map<std::uint64_t, unsigned> proofPoints(std::uint64_t exponent, unsigned power);

// A short test cannot be halved often: the points would run past its end.
unsigned highestProofPower(std::uint64_t exponent);

// What GIMPS's programs choose when the disk is large: 10 from p = 60 million, and one more for each factor
// of four.
unsigned usualProofPower(std::uint64_t exponent);

}  // namespace culehmer
