// Residues that an engine keeps transformed, so that a product needs no fresh transform of its factors, and a
// sum of many products costs little more than one.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "engine/engine.h"

namespace culehmer {

// A residue's place among the spectra, from 0 up.
using Slot = unsigned;

// Stands for 0 among a convolution's taps and terms.
inline constexpr Slot kZeroSlot = ~Slot{0};

// An operation may only queue its work, and is known to be right once `finish` has said so. A result may take
// the slot of any operand. It is a std::logic_error to use a slot that does not exist or holds nothing.
class Spectra {
 public:
  Spectra() = default;
  Spectra(const Spectra&) = delete;
  Spectra& operator=(const Spectra&) = delete;
  virtual ~Spectra() = default;

  // To and from the engine's registers. After a failed checksum, a read of what was stored throws.
  virtual void load(Slot to, Register from) = 0;
  virtual void store(Register to, Slot from) = 0;

  // For a value from −1000 to 1000.
  virtual void set(Slot to, int value) = 0;

  virtual void copy(Slot to, Slot from) = 0;

  // It is fastest if one factor is new from an earlier product, and the other has been a factor before.
  virtual void multiply(Slot to, Slot a, Slot b) = 0;

  // to[m] ← Σ over k from −n to n of taps[|k|] · terms[m + n + k], for n + 1 taps. So there are 2n more terms
  // than results, and at most EngineOutlook::mostTerms. A slot may stand for several taps and terms. With
  // taps of 0 and ±1 it is a plain sum.
  virtual void convolve(std::span<const Slot> to, std::span<const Slot> taps,
                        std::span<const Slot> terms) = 0;

  // Waits for all that is queued. The round-off is that since the last call. A failed checksum is reported
  // for good, since any slot may be wrong by then.
  [[nodiscard]] virtual BatchReport finish() = 0;
};

// Throws std::logic_error unless there are as many terms as a convolution takes.
void requireConvolution(std::size_t results, std::size_t taps, std::size_t terms);

// Workload::spareBits for convolutions with so many taps. The round-off of a sum grows as the square root of
// its 2n + 1 products, and a bit a word makes it 4 times larger.
inline double spareBitsFor(std::size_t taps) {
  constexpr double kForTransformAcross = 0.15;
  return std::log2(2 * static_cast<double>(taps) - 1) / 4 + kForTransformAcross;
}

}  // namespace culehmer
