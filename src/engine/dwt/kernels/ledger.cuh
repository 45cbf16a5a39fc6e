// The exact check of every squaring, modulo m = 2^29 − 1. docs/internals/checksums.md has the reasoning.
//
// Two sums are taken over N numbers x(j). Modulo m, each of their products is by a power of 2.
//
//   value:     V(x) = Σ x(j) · 2^⌈pj/N⌉      the number that they stand for
//   spectrum:  S(x) = Σ x(j) · weight(j)     their weighted transform at frequency 0
//
// Let x be the words before a squaring, z the rounded terms of their convolution, y the words after carrying,
// and c(j) the carry into word j. The squaring and the carry step are right if
//
//   S(z) ≡ S(x)²      and      z(j) + c(j) = y(j) + c(j + 1) · 2^bits(j),  less what Lucas-Lehmer subtracts.
//
// A word's weight times 2^bits(j) is the next one's times g = 2^(p/N). So the two are checked together, as
//
//   S(x)² ≡ S(y) + (g − 1) · S(c) + S(what is subtracted).
//
// V ties the first and the last words of a call to the residue on the host.
#pragma once

#include "gpu/kernel/warp.cuh"

namespace culehmer::kernels {

inline constexpr unsigned kChecksumBits = 29;
inline constexpr unsigned kChecksumMask = (1U << kChecksumBits) - 1;  // m

// A number below 2^31 with the same remainder: 2^29 is 1.
constexpr unsigned foldChecksum(unsigned long long value) {
  return (static_cast<unsigned>(value) & kChecksumMask) +
         (static_cast<unsigned>(value >> kChecksumBits) & kChecksumMask) +
         static_cast<unsigned>(value >> 2 * kChecksumBits);
}

constexpr unsigned reduceChecksum(unsigned long long value) { return foldChecksum(value) % kChecksumMask; }

// With these a thread finds its first word's two powers of 2.
struct ChecksumGeometry {
  unsigned length;
  unsigned inverseLength;  // 1/N modulo 29
  unsigned bitsPerWord;    // p/N modulo 29
};

// None of these is reduced.
struct alignas(16) Tally {
  unsigned long long spectrum;  // S(y)
  unsigned long long carries;   // S(c)
  unsigned long long value;     // V(y), only of words that come from rest or go to it
};

// Blocks add to so many in turn, so that they seldom queue for one. One warp adds them up.
inline constexpr int kTallies = kWarp;

// The books of one call.
struct Ledger {
  unsigned bitsPerWord;  // p/N modulo 29
  unsigned expected;     // V of the call's first words, and after that S of the next terms
  unsigned subtracted;   // S of what the next words will lack
  unsigned audits;
  unsigned long long fault;  // not 0 from the first failure on

  // Copies of CurrentProduct's. S cannot tell bit b from bit b + 29, so the two must be seen to stay the
  // same.
  int subtrahendWord, subtrahend;

  // Takes the total of the tallies.
  constexpr void audit(const Tally& total, int usedWord, int usedSubtrahend) {
    const unsigned long long spectrum = foldChecksum(total.spectrum);
    const unsigned long long gain = (1U << bitsPerWord % kChecksumBits) - 1;
    const unsigned long long found =
        audits == 0 ? total.value : spectrum + gain * foldChecksum(total.carries) + subtracted;
    const unsigned gap = reduceChecksum(found + kChecksumMask - expected);
    const bool subtrahendHolds = usedWord == subtrahendWord && usedSubtrahend == subtrahend;
    if (fault == 0 && (gap != 0 || !subtrahendHolds)) fault = 2ULL * gap + 1;
    expected = reduceChecksum(spectrum * spectrum);
    ++audits;
  }
};

}  // namespace culehmer::kernels
