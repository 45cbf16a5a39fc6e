// The exact check of every squaring, modulo m = 2^29 − 1. docs/internals/checksums.md has the reasoning.
//
// Two sums are taken over N numbers x(j). Modulo m, each of their products is by a power of 2.
//
//   value:     V(x) = Σ x(j) · 2^⌈pj/N⌉      the number that they stand for
//   spectrum:  S(x) = Σ x(j) · weight(j)     their weighted transform at frequency 0
//
// With x the words before a squaring, z the rounded terms of their convolution, y the words after carrying,
// and c the carry that goes from the top word round to word 0,
//
//   S(z) ≡ S(x)²      and      V(z) − c · (2^p − 1) ≡ V(y) + what Lucas-Lehmer subtracts.
#pragma once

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

// What a Step is to the two sums: each is a power of 2.
struct ChecksumStep {
  int value, spectrum;
};

// With these a thread finds its first word's two powers of 2.
struct ChecksumGeometry {
  unsigned length;
  unsigned inverseLength;  // 1/N modulo 29
  unsigned exponent;       // p modulo 29
};

struct Checksums {
  unsigned long long value, spectrum;
};

// Neither is reduced. The terms' value has c · (2^p − 1) taken off.
struct alignas(32) Tally {
  Checksums terms, words;
};

// The books of one call. Its first words pass for the outcome of a product whose terms were all 0.
struct Ledger {
  // Blocks add to them in turn, so that they seldom queue for one.
  static constexpr int kTallies = 32;

  unsigned expectedSpectrum;  // of the next terms
  unsigned subtracted;        // from the next words
  unsigned audits;
  unsigned long long fault;  // not 0 from the first failure on

  // Copies of CurrentProduct's. V cannot tell bit b from bit b + 29, so the two must be seen to stay the
  // same.
  int subtrahendWord, subtrahend;

  Tally tallies[kTallies];

  // Takes the total of the tallies.
  constexpr void audit(const Tally& total, int usedWord, int usedSubtrahend) {
    const unsigned spectrumGap = reduceChecksum(total.terms.spectrum + (kChecksumMask - expectedSpectrum));
    const unsigned valueGap =
        reduceChecksum(total.words.value + subtracted + (kChecksumMask - reduceChecksum(total.terms.value)));
    const bool subtrahendHolds = usedWord == subtrahendWord && usedSubtrahend == subtrahend;
    if (fault == 0 && (spectrumGap != 0 || valueGap != 0 || !subtrahendHolds)) {
      fault = (static_cast<unsigned long long>(spectrumGap) << 32 | valueGap) << 1 | 1;
    }
    const unsigned long long spectrum = foldChecksum(total.words.spectrum);
    expectedSpectrum = reduceChecksum(spectrum * spectrum);
    ++audits;
  }
};

}  // namespace culehmer::kernels
