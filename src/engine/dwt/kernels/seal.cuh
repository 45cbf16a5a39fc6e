// The seal of a register at rest: the number that its words add up to, modulo two primes.
//
// The ledger's modulus has only 29 powers of 2, so two flipped bits may cancel there. Modulo both of these
// they cannot: see math/checksum.h. That is too dear for every iteration, so it is taken once a call.
#pragma once

namespace culehmer::kernels {

inline constexpr int kSealPrimes = 2;

constexpr long long sealPrime(int index) { return index == 0 ? 2'147'483'579 : 2'147'483'123; }

// A number for each prime. They are not reduced, and none is negative.
struct SealSums {
  unsigned long long at[kSealPrimes];
};

constexpr long long powerOfTwoModulo(unsigned long long exponent, long long prime) {
  long long power = 1;
  for (long long base = 2; exponent != 0; exponent /= 2, base = base * base % prime) {
    if (exponent % 2 != 0) power = power * base % prime;
  }
  return power;
}

}  // namespace culehmer::kernels
