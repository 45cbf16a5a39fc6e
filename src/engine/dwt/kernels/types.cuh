// What the host and the kernels of both GPU engines share. docs/internals/engines.md has the mathematics.
#pragma once

namespace culehmer::kernels {

struct alignas(16) Complex {
  double re, im;
};

// A number to twice the precision of a double: high + low.
struct alignas(16) Precise {
  double high, low;
};

// Word j of N starts at bit ⌈pj/N⌉. Its phase is ⌈pj/N⌉ − pj/N, and its weight 2^phase. The phase of word i +
// j is the sum of those of i and j. Where that reaches 1 it wraps: the weight halves and the word starts a
// bit lower.
//
// Phases are held in units of 2^−31, each rounded up by less than 4/3 of a unit. True phases are multiples of
// 1/N, so for N up to 2^29 a sum of three wraps exactly when the true sum does.
inline constexpr int kPhaseBits = 31;

struct Phases {
  unsigned long long step;  // word 1's, in units of 2^−64, rounded up

  [[nodiscard]] constexpr unsigned of(unsigned word) const {
    return static_cast<unsigned>(word * step >> (64 - kPhaseBits)) + 1;
  }
};

// What a word has when it is counted from word 0, for a thread that counts from another.
struct Step {
  double factor;  // the weight, or its inverse
  unsigned phase;
  int bits;
};

// The weights of chosen words, and their reciprocals.
struct WeightTable {
  const Precise* forward;
  const Precise* inverse;
};

// What a kernel that rounds and carries needs to know of the product in hand.
struct alignas(16) CurrentProduct {
  int subtrahendWord, subtrahend;  // Lucas-Lehmer's shifted 2; a plain product subtracts 0
  unsigned sequence;  // counts products, so that a message from an earlier one is never taken for new
  int worstError;     // the high half of a double
};

// What changes from one product to the next. It lives on the card, so that a recorded run of launches can be
// replayed as it is.
struct IterationState {
  CurrentProduct current;
  unsigned long long exponent, length, shift;
  int subtractsTwo;
  long long stalled;  // not 0 once a block has given up waiting for another
  double maxError, errorSum, errorSumOfSquares;

  constexpr void noteError(double error) {
    maxError = error > maxError ? error : maxError;
    errorSum += error;
    errorSumOfSquares += error * error;
    current.worstError = 0;
  }
};

}  // namespace culehmer::kernels
