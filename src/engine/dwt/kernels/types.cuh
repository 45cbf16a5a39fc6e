// What the host and the kernels of all GPU engines share. docs/internals/engines.md has the mathematics.
#pragma once

#include "engine/dwt/kernels/ledger.cuh"
#include "engine/dwt/kernels/seal.cuh"
#include "engine/dwt/kernels/tripling.cuh"

namespace culehmer::kernels {

template <class A, class B>
inline constexpr bool kIsSame = false;

template <class A>
inline constexpr bool kIsSame<A, A> = true;

template <class Real>
struct alignas(2 * sizeof(Real)) ComplexOf {
  Real re, im;
};

using Complex = ComplexOf<double>;

// A Factor is the type of a word's weight. This holds one to twice its precision.
template <class Factor>
struct Precise;

template <>
struct alignas(16) Precise<double> {
  double high, low;
};

// And this holds one that is the same for every thread.
template <class Factor>
struct StepFactor;

template <>
struct StepFactor<double> {
  double real;
};

// Word j of N starts at bit ⌈pj/N⌉. Its phase is ⌈pj/N⌉ − pj/N, and its weight 2^phase. The phase of word i +
// j is the sum of those of i and j. Where that reaches 1 it wraps: the weight halves and the word starts a
// bit lower.
//
// Phases are held in units of 2^−31, each rounded up by less than 4/3 of a unit. True phases are multiples of
// 1/N, so for N up to 2^29 a sum of three wraps exactly when the true sum does.
inline constexpr int kPhaseBits = 31;
inline constexpr unsigned kWholePhase = 1U << kPhaseBits;

struct Phases {
  unsigned long long step;  // word 1's, in units of 2^−64, rounded up

  [[nodiscard]] constexpr unsigned of(unsigned word) const {
    return static_cast<unsigned>(word * step >> (64 - kPhaseBits)) + 1;
  }
};

// What takes a thread from its first word i to word i + j. It is made for the case that their phases wrap.
// Where they do not, word i's phase is below `wrapsFrom`, and the thread corrects for that.
template <class Factor>
struct Step {
  StepFactor<Factor> factor;  // half of word j's weight, or the inverse of that
  unsigned wrapsFrom;         // 1 less word j's phase
  int bits;                   // of word j
};

// The weights of chosen words, and their inverses.
template <class Factor>
struct WeightTable {
  const Precise<Factor>* forward;
  const Precise<Factor>* inverse;
};

// The steps to each word that a thread holds. The two lists differ only in their factors; being two, they
// keep the compiler from holding what it derived for the one in registers until the other needs it.
template <class Factor, int Count>
struct Steps {
  Step<Factor> forward[Count];
  Step<Factor> inverse[Count];

  // What each step is to the checksums' two sums: a power of 2. The usual kernel needs only the first list,
  // and reads two of it at a time.
  int spectra[Count];
  int values[Count];
};

// What a kernel that rounds and carries needs to know of the product in hand.
struct alignas(16) CurrentProduct {
  int subtrahendWord, subtrahend;  // Lucas-Lehmer's shifted 2; a plain product subtracts 0
  unsigned sequence;  // counts products, so that a message from an earlier one is never taken for new
  int worstError;     // the bits of a float
};

// What one thread changes from one product to the next.
struct Bookkeeping {
  CurrentProduct current;
  unsigned long long exponent, length, shift;
  int subtractsTwo;
  long long stalled;  // not 0 once a block has given up waiting for another
  float maxError, errorSum, errorSumOfSquares;
  Ledger ledger;

  constexpr void noteError(float error) {
    maxError = error > maxError ? error : maxError;
    errorSum += error;
    errorSumOfSquares += error * error;
    current.worstError = 0;
  }
};

// It lives on the card, so that a recorded run of launches can be replayed as it is.
struct IterationState : Bookkeeping {
  Tally tallies[kTallies];
  SealSums firstSeal, lastSeal;  // of the words that a call starts from, and of those that it leaves
  Tripling tripling;
};

// Where a word lies, for the kernels that round and carry.
struct WordGeometry {
  Phases phases;
  ChecksumGeometry checksums;
};

// Each thread of sealing.cuh takes a run of adjacent words.
inline constexpr int kSealThreads = 128;
inline constexpr int kSealRun = 64;

struct SealArguments {
  const int* words;
  SealSums* sums;
  unsigned long long exponent, length;
  Phases phases;
};

}  // namespace culehmer::kernels
