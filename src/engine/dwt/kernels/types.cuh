// What the host and the kernels of both GPU engines share. docs/engines.md has the mathematics.
#pragma once

namespace culehmer::kernels {

struct alignas(16) Complex {
  double re, im;
};

// A number to twice the precision of a double: high + low.
struct alignas(16) Precise {
  double high, low;
};

// Word j of N starts at bit ⌈pj/N⌉. Its phase, ⌈pj/N⌉ − pj/N, gives its weight, 2^phase, and its size: it has
// one bit more than ⌊p/N⌋ if the phase is below the fraction of p/N.
//
// Phases are held in units of 2^−32 and rounded up, each by less than 2 units. True phases are multiples of
// 1/N, so for N up to 2^29 a sum of three still wraps, and compares with `bigBelow`, just as the true sum
// does.
struct WordRules {
  unsigned long long phaseStep;  // word 1's phase in units of 2^−64, rounded up
  unsigned bigBelow;
  int smallBits;

  [[nodiscard]] constexpr unsigned phaseOf(unsigned word) const {
    return static_cast<unsigned>(word * phaseStep >> 32) + 1;
  }
  [[nodiscard]] constexpr int bitsAt(unsigned phase) const { return smallBits + (phase < bigBelow ? 1 : 0); }
};

struct Weight {
  double forward, inverse;
  unsigned phase;
};

// The weights of chosen words, and their reciprocals.
struct WeightTable {
  const Precise* forward;
  const Precise* inverse;
};

// What changes from one product to the next. It lives on the card, so that a recorded run of launches can be
// replayed as it is.
struct IterationState {
  // For Lucas-Lehmer, the shift and where it puts the 2 that is subtracted. A plain product subtracts 0.
  unsigned long long exponent, length, shift;
  int subtractsTwo;
  int subtrahendWord, subtrahend;

  unsigned sequence;  // counts products, so that a message from an earlier one is never taken for new
  long long stalled;  // not 0 once a block has given up waiting for another

  int worstError;  // the high half of a double, for the product in hand
  double maxError, errorSum, errorSumOfSquares;

  constexpr void noteError(double error) {
    maxError = error > maxError ? error : maxError;
    errorSum += error;
    errorSumOfSquares += error * error;
    worstError = 0;
  }
};

}  // namespace culehmer::kernels
