// The arithmetic of `hybrid`, as the host sees it too. Each term is put together from its remainder modulo a
// prime Q and its rough size: see crt_digits.cuh. Each plan has its own prime.
#pragma once

#include "engine/fused/arithmetic/traits.cuh"
#include "engine/fused/fields/fields.cuh"

namespace culehmer::kernels {

// A thread's share of a weight, in single precision and modulo Q. There it is 2^32 times too large.
template <int Q>
struct HybridFactor {
  float real;
  int exact;
};

template <int Q>
struct alignas(16) Precise<HybridFactor<Q>> {
  float high, low;
  int exact;
  int unused;
};

// For Bounded::times. An inverse step has the quotient of half of its `exact`, which is even.
template <int Q>
struct StepFactor<HybridFactor<Q>> {
  float real;
  int exact, quotient;
};

// With 16 points a thread, both passes are 3% faster in this order of the fields than in the other.
template <int Q>
struct Hybrid {
  using Fields = FieldList<Floating<float>, SmallPrime<Q>>;
  using Factor = HybridFactor<Q>;
};

// Its types are laid out alike for every prime, so the host needs only one set.
inline constexpr int kAnyPrime = 0;

inline constexpr Traits kHybrid{.fewestBits = 13,
                                .fields = 2,
                                .partBytes = sizeof(Modular<kAnyPrime>),
                                .hasPrime = true,
                                .mayUseParities = true};

}  // namespace culehmer::kernels
