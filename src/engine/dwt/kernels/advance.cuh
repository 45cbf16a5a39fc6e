// The bookkeeping between two products.
#pragma once

#include "engine/dwt/kernels/types.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// One thread calls this once a product, in a kernel that neither rounds nor carries.
DEVICE void advance(IterationState& stored) {
  IterationState state = stored;
  state.noteError(doubleFromBits(static_cast<long long>(state.current.worstError) << 32));
  ++state.current.sequence;
  if (state.subtractsTwo != 0) {
    // The exponent is under 2^32 and the length under 2^30, so nothing here overflows.
    state.shift = 2 * state.shift % state.exponent;
    const unsigned long long bit = (state.shift + 1) % state.exponent;
    const unsigned long long word = bit * state.length / state.exponent;
    const unsigned long long firstBit = (word * state.exponent + state.length - 1) / state.length;
    state.current.subtrahendWord = static_cast<int>(word);
    state.current.subtrahend = 1 << (bit - firstBit);
  }
  stored = state;
}

}  // namespace culehmer::kernels
