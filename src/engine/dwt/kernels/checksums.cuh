// One thread's share of the sums in ledger.cuh.
#pragma once

#include "engine/dwt/kernels/group_place.cuh"

namespace culehmer::kernels {

// One number for each of the two sums.
struct ChecksumPair {
  unsigned value, spectrum;
};

// The powers of 2 by which a word counts in them.
//
// N · ⌈pj/N⌉ = pj + N · phase, and the weight is 2^phase. Modulo m, powers of 2 go round in 29.
DEVICE ChecksumPair checksumPlaceOf(ChecksumGeometry geometry, unsigned word, unsigned phase) {
  const auto scaledPhase =
      static_cast<unsigned>(static_cast<unsigned long long>(phase) * geometry.length >> kPhaseBits);
  const unsigned spectrum = scaledPhase % kChecksumBits * geometry.inverseLength;
  const unsigned value = spectrum + word % kChecksumBits * geometry.exponent * geometry.inverseLength;
  return {1U << value % kChecksumBits, 1U << spectrum % kChecksumBits};
}

// Both sums over the terms or the words of one task, as if its first word were word 0.
class TaskSums {
 public:
  // The number has been doubled already where need be, and lies between −2^29 and 1.04 · 2^30. The count is a
  // constant once the loops are unrolled.
  DEVICE void add(int number, ChecksumStep step) {
    if (count_ != 0 && count_ % kMostSummands == 0) {
      value_ = kStart + foldChecksum(value_);
      spectrum_ = kStart + foldChecksum(spectrum_);
    }
    ++count_;
    value_ = multiplyAddWide(number, step.value, value_);
    spectrum_ = multiplyAddWide(number, step.spectrum, spectrum_);
  }

  // Each is below 2^31.
  [[nodiscard]] DEVICE ChecksumPair at(ChecksumPair first) const {
    return {foldChecksum(multiplyWide(foldChecksum(value_), first.value)),
            foldChecksum(multiplyWide(foldChecksum(spectrum_), first.spectrum))};
  }

 private:
  // So many summands on top of this multiple of m leave a sum
  // between 0 and 2^64.
  static constexpr int kMostSummands = 32;
  static constexpr unsigned long long kStart = (kChecksumMask + 0ULL) * ((1ULL << 33) + 32);

  unsigned long long value_ = kStart;
  unsigned long long spectrum_ = kStart;
  int count_ = 0;
};

// The sums over all of a thread's tasks. Unless they are `Kept`, the compiler drops all that feeds them.
template <bool Kept>
class ThreadTally {
 public:
  DEVICE void addTerms(const TaskSums& sums, ChecksumPair first) { add(terms_, sums.at(first)); }
  DEVICE void addWords(const TaskSums& sums, ChecksumPair first) { add(words_, sums.at(first)); }

  // For the one thread that takes a carry into word 0: −c · (2^p − 1).
  DEVICE void noteWrappedCarry(long long carry, ChecksumGeometry geometry) {
    constexpr unsigned long long kAboveAnyCarry = (kChecksumMask + 0ULL) << 32;
    const unsigned negated = foldChecksum(kAboveAnyCarry - carry);
    add(terms_, {foldChecksum(multiplyWide(negated, (1U << geometry.exponent) - 1)), 0});
  }

  // All threads of a warp call this together.
  DEVICE void post(Ledger& ledger) const {
    if constexpr (Kept) {
      Tally& tally = ledger.tallies[blockIndex() % Ledger::kTallies];
      const Tally warp{{sumOverWarp(terms_.value), sumOverWarp(terms_.spectrum)},
                       {sumOverWarp(words_.value), sumOverWarp(words_.spectrum)}};
      if (threadIndex() % kWarp != 0) return;
      addAtomically(&tally.terms.value, warp.terms.value);
      addAtomically(&tally.terms.spectrum, warp.terms.spectrum);
      addAtomically(&tally.words.value, warp.words.value);
      addAtomically(&tally.words.spectrum, warp.words.spectrum);
    }
  }

 private:
  // Totals stay below 2^31.
  static DEVICE void add(ChecksumPair& total, ChecksumPair more) {
    total = {foldChecksum(total.value + more.value), foldChecksum(total.spectrum + more.spectrum)};
  }

  ChecksumPair terms_{};
  ChecksumPair words_{};
};

}  // namespace culehmer::kernels
