// One thread's share of the sums in ledger.cuh.
#pragma once

#include "engine/dwt/kernels/carry_mode.cuh"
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
  const unsigned value = spectrum + word % kChecksumBits * geometry.bitsPerWord;
  return {1U << value % kChecksumBits, 1U << spectrum % kChecksumBits};
}

// A number from −2^22 to 2^29 + 2^22 with the same checksum as a carry, which is under 2^51 in size.
DEVICE int checksumOfCarry(long long carry) {
  const auto bits = static_cast<unsigned long long>(carry);
  const unsigned wraps = shiftInto(highHalf(bits), lowHalf(bits), 32 - kChecksumBits);
  return static_cast<int>(lowHalf(bits) - wraps * kChecksumMask);
}

// A sum of numbers times powers of 2 below m.
class RunningSum {
 public:
  // The number lies between −2^27 and 1.01 · 2^30, but for one in four that may go down to −0.75 · 2^30.
  DEVICE void add(int number, int power) {
    if (count_ != 0 && count_ % kMostSummands == 0) sum_ = kStart + folded();
    ++count_;
    sum_ = multiplyAddWide(number, power, sum_);
  }

  // Below 2^30 + 64.
  [[nodiscard]] DEVICE unsigned folded() const { return foldChecksum(sum_); }

 private:
  // So many summands on top of this multiple of m leave a sum between 0 and 2^64.
  static constexpr int kMostSummands = 40;
  static constexpr unsigned long long kStart = (kChecksumMask + 0ULL) * ((1ULL << 33) + 32);

  unsigned long long sum_ = kStart;
  int count_ = 0;  // a constant, once the loops are unrolled
};

// The sums of one task, as if its first word were word 0. All that is added has been doubled where need be.
struct TaskSums {
  RunningSum spectrum, carries, value;
};

// Where the words come from rest or go to it.
constexpr bool needsValue(CarryMode mode) { return mode != CarryMode::kIterate; }

// The sums over a thread's tasks. Each adds under 2^59, and a thread has far fewer than 32. The compiler
// drops all that feeds a sum that is not shared.
class ThreadTally {
 public:
  // `first` is the place of the task's first word.
  DEVICE void add(const TaskSums& sums, ChecksumPair first) {
    tally_ = {multiplyAddWide(sums.spectrum.folded(), first.spectrum, tally_.spectrum),
              multiplyAddWide(sums.carries.folded(), first.spectrum, tally_.carries),
              multiplyAddWide(sums.value.folded(), first.value, tally_.value)};
  }

  // All threads of a warp call this together. Each warp has its place in `shared`.
  template <CarryMode Mode>
  DEVICE void share(Tally* shared) const {
    const Tally warp{sumOverWarp(foldChecksum(tally_.spectrum)), sumOverWarp(foldChecksum(tally_.carries)),
                     needsValue(Mode) ? sumOverWarp(foldChecksum(tally_.value)) : 0};
    if (threadIndex() % kWarp == 0) shared[threadIndex() / kWarp] = warp;
  }

 private:
  Tally tally_{};
};

// After a barrier that follows every warp's `share`. If each warp went to the ledger itself, they would
// queue.
template <CarryMode Mode, int Warps>
DEVICE void postTallies(const Tally (&shared)[Warps], IterationState& state) {
  if (threadIndex() != (Warps - 1) * kWarp) return;
  Tally block{};
  UNROLL for (const Tally& warp : shared) {
    block = {block.spectrum + warp.spectrum, block.carries + warp.carries, block.value + warp.value};
  }
  Tally& total = state.tallies[blockIndex() % kTallies];
  addAtomically(&total.spectrum, block.spectrum);
  addAtomically(&total.carries, block.carries);
  if constexpr (needsValue(Mode)) addAtomically(&total.value, block.value);
}

}  // namespace culehmer::kernels
