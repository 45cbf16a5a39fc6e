// Weights and carries, for a few adjacent words that one thread holds.
#pragma once

#include "engine/dwt/kernels/complex.cuh"
#include "engine/dwt/kernels/rounder.cuh"

namespace culehmer::kernels {

// A word's entries in a WeightTable, and its phase.
struct PreciseWeight {
  Precise forward, inverse;
  unsigned phase;
};

DEVICE PreciseWeight lookUp(WeightTable table, int entry, unsigned phase) {
  return {loadConstant(table.forward + entry), loadConstant(table.inverse + entry), phase};
}

struct Weight {
  double forward, inverse;
  unsigned phase;
};

// 1 where two phases add up to a whole, else 0.
DEVICE int wraps(unsigned a, unsigned b) { return static_cast<int>((a + b) >> kPhaseBits); }

DEVICE double operator*(Precise a, Precise b) {
  return fma(a.high, b.high, fma(a.high, b.low, a.low * b.high));
}

// The weight of word i + j from those of words i and j, with one rounding.
DEVICE Weight operator*(const PreciseWeight& a, const PreciseWeight& b) {
  const int wrap = wraps(a.phase, b.phase);
  return {timesPowerOfTwo(a.forward * b.forward, -wrap), timesPowerOfTwo(a.inverse * b.inverse, wrap),
          (a.phase + b.phase) % (1U << kPhaseBits)};
}

// Where a group lies: its word w is step w on from the word with the weight `base`. There is one step more
// than there are words, since a word ends where the next starts. The two lists differ only in their factors;
// being two, they keep the compiler from holding what it derived for the one in registers until the other
// needs it.
struct GroupPlace {
  Weight base;
  const Step* forward;
  const Step* inverse;

  [[nodiscard]] DEVICE double weight(int w) const {
    return timesPowerOfTwo(base.forward * forward[w].factor, -wraps(base.phase, forward[w].phase));
  }

  [[nodiscard]] DEVICE double inverseWeight(int w) const {
    return timesPowerOfTwo(base.inverse * inverse[w].factor, wraps(base.phase, inverse[w].phase));
  }

  [[nodiscard]] DEVICE int bits(const Step* steps, int w) const {
    return steps[w].bits + wraps(base.phase, steps[w].phase) - wraps(base.phase, steps[w + 1].phase);
  }
};

// Each group is carried on its own, as if nothing came in, and then takes in the carry of the group below. So
// no carry travels further than one group, and all groups can be worked on at once.
template <int Size>
struct alignas(16) WordGroup {
  int words[Size];

  // Takes the words of a product, two to a point. Returns the carry out of the last.
  DEVICE long long roundAndCarry(const Complex (&points)[Size / 2], const GroupPlace& place,
                                 Rounder& rounder) {
    long long carry = 0;
    UNROLL for (int w = 0; w < Size; ++w) {
      const Complex point = points[w / 2];
      const long long value = rounder.round(w % 2 == 0 ? point.re : point.im, place.inverseWeight(w));
      carry = keepDigit(w, value + carry, place.bits(place.inverse, w));
    }
    return carry;
  }

  // The first `Balanced` words stay balanced, and the next takes all that is left. With b bits a word, a
  // carry is about 2^(51 − b) at most, so what is left fits an int while b · (Balanced + 1) is 24 or more.
  template <int Balanced>
  DEVICE void absorb(long long carry, const GroupPlace& place) {
    static_assert(Balanced < Size);
    UNROLL for (int w = 0; w < Balanced; ++w) carry =
        keepDigit(w, words[w] + carry, place.bits(place.forward, w));
    words[Balanced] += static_cast<int>(carry);
  }

  // Does nothing if `word` is outside the group. An index that varies would move the words out of registers.
  DEVICE void subtract(int word, int amount) {
    UNROLL for (int w = 0; w < Size; ++w) words[w] -= w == word ? amount : 0;
  }

  [[nodiscard]] DEVICE Complex weighted(int point, const GroupPlace& place) const {
    const int w = 2 * point;
    return {words[w] * place.weight(w), words[w + 1] * place.weight(w + 1)};
  }

 private:
  // Word w becomes the balanced lowest digit of `value`. Returns the rest.
  DEVICE long long keepDigit(int w, long long value, int bits) {
    words[w] = signExtend(static_cast<int>(value), bits);
    return (value >> bits) + (static_cast<unsigned>(words[w]) >> 31);  // a negative digit borrows 1
  }
};

}  // namespace culehmer::kernels
