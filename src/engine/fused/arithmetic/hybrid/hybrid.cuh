// The arithmetic of `hybrid`, as the host sees it too. Each term is put together from its remainder modulo Q
// and its rough size: see crt_digits.cuh.
#pragma once

#include "engine/fused/arithmetic/traits.cuh"
#include "engine/fused/fields/fields.cuh"

namespace culehmer::kernels {

// A weight in single precision, and modulo Q, where it is 2^rotation.
struct HybridFactor {
  float real;
  int rotation;
};

template <>
struct alignas(16) Precise<HybridFactor> {
  float high, low;
  int rotation;
  int unused;
};

// The field that needs more registers comes first, when the fewest are taken up by the other.
struct Hybrid {
  using Fields = FieldList<Mersenne31, Floating<float>>;
  using Factor = HybridFactor;
};

inline constexpr Traits kHybrid{.fewestBits = 13,
                                .fields = 2,
                                .partBytes = sizeof(Modular),
                                .hasRealOddRoots = true,
                                .mayUseParities = true};

}  // namespace culehmer::kernels
