// Carries, for a few adjacent words that one thread holds.
#pragma once

#include "engine/dwt/kernels/checksums.cuh"

namespace culehmer::kernels {

// Stands for the multiplier in a kernel that has none.
struct NoMultiplier {};

template <class Term>
DEVICE long long timesAndPlus(Term term, NoMultiplier /*one*/, long long carry, unsigned borrow) {
  return term.plus(carry, borrow);
}

// A term is rounded first, so the multiplier adds nothing to the round-off.
template <class Term>
DEVICE long long timesAndPlus(Term term, Multiplier multiplier, long long carry, unsigned borrow) {
  return static_cast<long long>(static_cast<unsigned long long>(term.plus(0, 0)) * multiplier.value + carry +
                                borrow);
}

// Each group is carried on its own, as if nothing came in, and then takes in the carry of the group below. So
// no carry travels further than one group, and all groups can be worked on at once.
template <int Size>
struct alignas(16) WordGroup {
  int words[Size];

  // Takes the terms of a product, two to a point. Returns the carry out of the last word.
  template <class Point, class Factor, class Times = NoMultiplier>
  DEVICE long long roundAndCarry(const Point (&points)[Size / 2], const GroupPlace<Factor>& place,
                                 Rounder<Factor>& rounder, TaskSums& sums, Times multiplier = {}) {
    long long carry = 0;
    unsigned borrow = 0;
    UNROLL for (int w = 0; w < Size; ++w) {
      const auto term = rounder.round(points[w / 2], w % 2, place.inverseWeight(w));
      carry = keepDigit(w, timesAndPlus(term, multiplier, carry, borrow), place.bits(place.inverse, w));
      borrow = borrowOf(w);
      addUpCarry(checksumOfCarry(carry) + static_cast<int>(borrow), w + 1, place, place.inverse, sums);
    }
    return carry + borrow;
  }

  // The first `Balanced` words stay balanced, and the next takes all that is left. With terms under 2^t and b
  // bits a word, a carry is under 2^(t + 1 − b).
  // What is left is under 2^28 while b · (Balanced + 1) ≥ t − 27. Tripled, it still fits
  // the word. It could then overflow the checksums, but only at the very fewest bits, with terms near 2^t,
  // and they would fail.
  template <int Balanced, class Factor>
  DEVICE void absorb(long long carry, const GroupPlace<Factor>& place, TaskSums& sums) {
    static_assert(Balanced < Size);
    UNROLL for (int w = 0; w < Balanced; ++w) {
      carry = keepDigit(w, words[w] + carry, place.bits(place.forward, w));
      carry += borrowOf(w);
      const int checksum = w + 1 == Balanced ? static_cast<int>(carry) : checksumOfCarry(carry);
      addUpCarry(checksum, w + 1, place, place.forward, sums);
    }
    words[Balanced] += static_cast<int>(carry);
  }

  // Does nothing if `word` is outside the group. An index that varies would move the words out of registers.
  DEVICE void subtract(int word, int amount) {
    UNROLL for (int w = 0; w < Size; ++w) words[w] -= w == word ? amount : 0;
  }

  // Words 2i and 2i + 1 make point i. This takes the first step in weighting them, which every field shares,
  // and after it they are words no more.
  template <class Factor>
  DEVICE void doubleAndAddUp(int i, const GroupPlace<Factor>& place, TaskSums& sums) {
    UNROLL for (int w = 2 * i; w < 2 * i + 2; ++w) {
      words[w] <<= place.doubling(place.forward, w);
      sums.spectrum.add(words[w], place.spectra[w]);
      sums.value.add(words[w], place.values[w]);
    }
  }

  template <class Point, class Factor>
  [[nodiscard]] DEVICE Point weighted(int i, const GroupPlace<Factor>& place) const {
    Point point;
    weigh(point, words[2 * i], place.weight(2 * i), words[2 * i + 1], place.weight(2 * i + 1));
    return point;
  }

 private:
  // For a carry into word w.
  template <class Factor>
  static DEVICE void addUpCarry(int checksum, int w, const GroupPlace<Factor>& place,
                                const Step<Factor>* steps, TaskSums& sums) {
    sums.carries.add(checksum << place.doubling(steps, w), place.spectra[w]);
  }

  // Word w becomes the balanced lowest digit of `value`. Returns the rest, but for the borrow.
  DEVICE long long keepDigit(int w, long long value, int bits) {
    words[w] = signExtend(static_cast<int>(value), bits);
    return value >> bits;
  }

  // A negative digit has borrowed 1 from the next.
  [[nodiscard]] DEVICE unsigned borrowOf(int w) const { return static_cast<unsigned>(words[w]) >> 31; }
};

}  // namespace culehmer::kernels
