// The bits by which a run of squarings triples: x ← x² · 3^bit. They lie on the card, so that the same
// recorded launches serve for any.
#pragma once

#include "engine/dwt/kernels/seal.cuh"

namespace culehmer::kernels {

struct alignas(8) Multiplier {
  unsigned value;  // 1 or 3, for the terms of the square in hand

  // The number that the bits so far spell, modulo a prime. A bit that changed on the card would pass the
  // ledger, so the host holds this against its own.
  unsigned spelt;
};

struct Tripling {
  static constexpr unsigned kMostSteps = 4096;
  static constexpr unsigned kStepsInCell = 32;
  static constexpr auto kSpellingPrime = static_cast<unsigned>(sealPrime(0));

  Multiplier multiplier;
  unsigned cells[kMostSteps / kStepsInCell];

  constexpr void set(unsigned step) { cells[step / kStepsInCell] |= 1U << step % kStepsInCell; }

  constexpr void take(unsigned step) {
    const unsigned bit = cells[step % kMostSteps / kStepsInCell] >> step % kStepsInCell & 1;
    multiplier = {.value = 1 + 2 * bit, .spelt = (2 * multiplier.spelt + bit) % kSpellingPrime};
  }
};

}  // namespace culehmer::kernels
