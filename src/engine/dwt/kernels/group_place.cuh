// The weight and the size of each word that a thread holds, from a few small tables.
#pragma once

#include "engine/dwt/kernels/rounded_digits.cuh"

namespace culehmer::kernels {

// A word's entries in a WeightTable, and its phase.
template <class Factor>
struct PreciseWeight {
  Precise<Factor> forward, inverse;
  unsigned phase;
};

template <class Factor>
DEVICE PreciseWeight<Factor> lookUp(WeightTable<Factor> table, int entry, unsigned phase) {
  return {loadConstant(table.forward + entry), loadConstant(table.inverse + entry), phase};
}

template <class Factor>
struct Weight {
  Factor forward, inverse;
  unsigned phase;
};

// The weight of word i + j from those of words i and j, with one rounding.
template <class Factor>
DEVICE Weight<Factor> operator*(const PreciseWeight<Factor>& a, const PreciseWeight<Factor>& b) {
  const auto wraps = static_cast<int>((a.phase + b.phase) >> kPhaseBits);
  return {timesPowerOfTwo(a.forward * b.forward, -wraps), timesPowerOfTwo(a.inverse * b.inverse, wraps),
          (a.phase + b.phase) % kWholePhase};
}

// Where a group lies: its word w is step w on from the word with the weight `base`. There is one step more
// than there are words, since a word ends where the next starts.
template <class Factor>
struct GroupPlace {
  Weight<Factor> base;
  const Step<Factor>* forward;
  const Step<Factor>* inverse;
  const int* spectra;
  const int* values;

  // 1 if the word's weight is twice what its step makes it, and it starts a bit higher. See Step.
  [[nodiscard]] DEVICE int doubling(const Step<Factor>* steps, int w) const {
    return kGainsByClamp<Factor> ? isBelowByClamp(base.phase, steps[w].wrapsFrom)
                                 : isBelow(base.phase, steps[w].wrapsFrom);
  }

  // The lowest bit is 1 if the word's phase is 1/2 or more.
  [[nodiscard]] DEVICE unsigned halvesOfPhase(int w) const {
    return (base.phase - forward[w].wrapsFrom) >> (kPhaseBits - 1);
  }

  // For a word that has been doubled already where need be.
  [[nodiscard]] DEVICE auto weight(int w) const { return base.forward * forward[w].factor; }

  [[nodiscard]] DEVICE auto inverseWeight(int w) const {
    return timesPowerOfTwo(base.inverse * inverse[w].factor, -doubling(inverse, w));
  }

  [[nodiscard]] DEVICE int bits(const Step<Factor>* steps, int w) const {
    return steps[w].bits - doubling(steps, w) + doubling(steps, w + 1);
  }
};

template <class Factor, int Count>
DEVICE GroupPlace<Factor> placeAt(const Weight<Factor>& base, const Steps<Factor, Count>& steps, int first) {
  return {base, steps.forward + first, steps.inverse + first, steps.spectra + first, steps.values + first};
}

}  // namespace culehmer::kernels
