// Arithmetic in GF(Q²), for Q = 2^31 − 1. fields.cuh says what reduced and loose mean.
//
// A register holds a range of 2Q, so each sum needs one fold, a sum and a minimum, before the next. But a
// product takes a loose factor at no extra cost. The last sums before a product are therefore left loose.
#pragma once

#include "engine/fused/fields/modular_roots.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// From [0, 2Q] to [0, Q]: where the difference would be negative, it wraps round and is the larger.
DEVICE int foldSum(unsigned sum) { return static_cast<int>(smallerWithSum(sum, 0U - kQ)); }

// From [−Q, Q] to [0, Q], likewise.
DEVICE int foldLoose(int loose) { return static_cast<int>(smallerWithSum(loose, kQ)); }

// Half of an even number. 2^31 is 1, so the half is its high register plus half of its low one. This takes
// one whose high register has been brought into [0, Q].
DEVICE int halve(int high, unsigned long long doubled) { return foldSum(high + (lowHalf(doubled) >> 1)); }

// Half of an even number between −2Q² and 2Q², reduced.
DEVICE int reduceDoubled(unsigned long long doubled) {
  return halve(foldLoose(static_cast<int>(highHalf(doubled))), doubled);
}

// Likewise for one between 0 and 4Q².
DEVICE int reduceUnsignedDoubled(unsigned long long doubled) {
  return halve(foldSum(highHalf(doubled)), doubled);
}

// A reduced number times 2^shift, for a shift from 0 to 31: its 31 bits go round.
DEVICE int rotateBits(int number, int shift) {
  const auto high = static_cast<unsigned>(number);
  return static_cast<int>(shiftInto(high, 2 * high, shift) & kQ);
}

DEVICE Modular reduced(Modular loose) { return {foldLoose(loose.re), foldLoose(loose.im)}; }

// Loose to reduced.
DEVICE_ONCE Modular operator*(Modular z, ModularRoot w) {
  return {reduceDoubled(multiplyAddWide(z.re, w.re, multiplyAddWide(z.im, -w.im, 0))),
          reduceDoubled(multiplyAddWide(z.re, w.im, multiplyAddWide(z.im, w.re, 0)))};
}

DEVICE ModularRoot conjugate(ModularRoot w) { return {w.re, -w.im}; }

// Nothing is rounded here, so a nudge is a whole root. As a loose point, a root stands for twice itself.
DEVICE_ONCE ModularRoot nudged(ModularRoot root, ModularRoot nudge) {
  const Modular doubled = Modular{root.re, root.im} * nudge;
  const auto even = [](int part) { return part - (part & 1) * kQ; };
  return {even(doubled.re), even(doubled.im)};
}

DEVICE unsigned long long dotUnsigned(unsigned a, unsigned b, unsigned c, unsigned d) {
  return multiplyAddWide(a, b, multiplyWide(c, d));
}

// The rest take reduced points, and give reduced ones.

DEVICE Modular conjugate(Modular z) { return {z.re, z.im ^ kQ}; }

DEVICE Modular operator-(Modular a, Modular b) { return reduced({a.re - b.re, a.im - b.im}); }

DEVICE_ONCE Modular operator*(Modular a, Modular b) {
  const unsigned re = 2U * b.re;
  const unsigned im = 2U * b.im;
  return {reduceUnsignedDoubled(dotUnsigned(a.re, re, kQ - a.im, im)),
          reduceUnsignedDoubled(dotUnsigned(a.re, im, a.im, re))};
}

DEVICE_ONCE Modular square(Modular a) {
  const unsigned re = 2U * a.re;
  const unsigned im = 2U * a.im;
  return {reduceUnsignedDoubled(dotUnsigned(a.re, re, kQ - a.im, im)),
          reduceUnsignedDoubled(multiplyWide(re, im))};
}

DEVICE Modular squareMinus(Modular a, Modular t) { return square(a) - t; }

DEVICE Modular plusQuarter(Modular z) {
  constexpr unsigned kQuarter = 1U << 29;
  return {foldSum(z.re + kQuarter), z.im};
}

}  // namespace culehmer::kernels
