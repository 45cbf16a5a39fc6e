// The bookkeeping between two products.
#pragma once

#include "engine/dwt/kernels/types.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// Each lane of a warp takes one tally, and leaves it empty.
DEVICE Tally collectTallies(IterationState& state) {
  const Tally own = state.tallies[threadIndex()];
  state.tallies[threadIndex()] = {};
  return {sumOverWarp(foldChecksum(own.spectrum)), sumOverWarp(foldChecksum(own.carries)),
          sumOverWarp(foldChecksum(own.value))};
}

// The next product's 2 · 2^shift. The exponent is under 2^32 and the length under 2^30, so nothing overflows.
DEVICE void placeSubtrahend(Bookkeeping& state) {
  const unsigned long long exponent = state.exponent;
  const unsigned long long length = state.length;
  const unsigned long long doubled = 2 * state.shift;
  const unsigned long long shift = doubled < exponent ? doubled : doubled - exponent;
  const unsigned long long bit = shift + 1 == exponent ? 0 : shift + 1;
  const unsigned long long word = bit * length / exponent;
  const unsigned long long firstBit = (word * exponent + length - 1) / length;
  state.shift = shift;
  state.ledger.subtrahendWord = state.current.subtrahendWord = static_cast<int>(word);
  state.ledger.subtrahend = state.current.subtrahend = 1 << (bit - firstBit) % 32;
  const unsigned wordBits =
      static_cast<unsigned>(word) % kChecksumBits * state.ledger.bitsPerWord % kChecksumBits;
  state.ledger.subtracted =
      1U << (static_cast<unsigned>(bit) % kChecksumBits + kChecksumBits - wordBits) % kChecksumBits;
}

// The first warp of one block calls this once a product, in a kernel that neither rounds nor carries.
DEVICE void advance(IterationState& stored, bool hasChecksums) {
  Bookkeeping& books = stored;
  Bookkeeping state = books;  // all at once, so that the memory is waited for only once
  const Tally total = hasChecksums ? collectTallies(stored) : Tally{};
  if (threadIndex() != 0) return;
  if (hasChecksums) state.ledger.audit(total, state.current.subtrahendWord, state.current.subtrahend);
  state.noteError(floatFromBits(state.current.worstError));
  ++state.current.sequence;
  state.ledger.subtracted = 0;
  if (state.subtractsTwo != 0) placeSubtrahend(state);
  books = state;
}

// The same warp calls this next, in an engine that triples. Such an engine has checksums, and so a count.
DEVICE void chooseMultiplier(IterationState& state) {
  if (threadIndex() != 0) return;
  state.tripling.take(state.ledger.audits - 1);
  state.ledger.expected = reduceChecksum(1ULL * state.ledger.expected * state.tripling.multiplier.value);
}

}  // namespace culehmer::kernels
