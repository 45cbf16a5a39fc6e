// Weights and carries, for a few adjacent words that one thread holds.
#pragma once

#include "engine/dwt/kernels/complex.cuh"
#include "engine/dwt/kernels/rounder.cuh"

namespace culehmer::kernels {

// The weight of word i + j from those of words i and j. Phases add modulo 1, and a wrap halves the weight.
DEVICE Weight operator*(Weight a, Weight b) {
  const unsigned phase = a.phase + b.phase;
  const bool wrapped = phase < b.phase;
  return {(wrapped ? a.forward * 0.5 : a.forward) * b.forward,
          (wrapped ? a.inverse * 2 : a.inverse) * b.inverse, phase};
}

// A word's entries in a WeightTable, and its phase.
struct PreciseWeight {
  Precise forward, inverse;
  unsigned phase;
};

DEVICE double operator*(Precise a, Precise b) {
  return fma(a.high, b.high, fma(a.high, b.low, a.low * b.high));
}

// As above, with one rounding.
DEVICE Weight operator*(const PreciseWeight& a, const PreciseWeight& b) {
  const unsigned phase = a.phase + b.phase;
  const bool wrapped = phase < b.phase;
  return {a.forward * b.forward * (wrapped ? 0.5 : 1), a.inverse * b.inverse * (wrapped ? 2 : 1), phase};
}

DEVICE PreciseWeight lookUp(WeightTable table, int entry, unsigned phase) {
  return {loadConstant(table.forward + entry), loadConstant(table.inverse + entry), phase};
}

// Where a group lies: its word w has the weight base · steps[w].
struct GroupPlace {
  Weight base;
  const Weight* steps;
  WordRules rules;

  [[nodiscard]] DEVICE Weight weight(int word) const { return base * steps[word]; }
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
      carry = keepDigit(w, rounder.round(w % 2 == 0 ? point.re : point.im, place.weight(w).inverse) + carry,
                        place);
    }
    return carry;
  }

  // The first `Balanced` words stay balanced, and the next takes all that is left. With b bits a word, a
  // carry is about 2^(51 − b) at most, so what is left fits an int while b · (Balanced + 1) is 24 or more.
  template <int Balanced>
  DEVICE void absorb(long long carry, const GroupPlace& place) {
    static_assert(Balanced < Size);
    UNROLL for (int w = 0; w < Balanced; ++w) carry = keepDigit(w, words[w] + carry, place);
    words[Balanced] += static_cast<int>(carry);
  }

  // Does nothing if `word` is outside the group. An index that varies would move the words out of registers.
  DEVICE void subtract(int word, int amount) {
    UNROLL for (int w = 0; w < Size; ++w) words[w] -= w == word ? amount : 0;
  }

  [[nodiscard]] DEVICE Complex weighted(int point, const GroupPlace& place) const {
    const int w = 2 * point;
    return {words[w] * place.weight(w).forward, words[w + 1] * place.weight(w + 1).forward};
  }

 private:
  // Word w becomes the balanced lowest digit of `value`. Returns the rest.
  DEVICE long long keepDigit(int w, long long value, const GroupPlace& place) {
    const int bits = place.rules.bitsAt(place.weight(w).phase);
    words[w] = signExtend(static_cast<int>(value), bits);
    return (value - words[w]) >> bits;
  }
};

}  // namespace culehmer::kernels
