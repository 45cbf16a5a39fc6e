// The two ways in which the passes multiply, as the host sees them too. Each names the fields that it
// transforms in, and the type of a word's weight.
#pragma once

#include "engine/fused/fields/fields.cuh"

namespace culehmer::kernels {

enum class Arithmetic : unsigned char { kDouble, kHybrid };

template <Arithmetic>
struct Digits;

// Each term is rounded from double precision: see rounded_digits.cuh.
template <>
struct Digits<Arithmetic::kDouble> {
  using Fields = FieldList<Floating<double>>;
  using Factor = double;
};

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

// Each term is put together from its remainder modulo Q and its rough size: see crt_digits.cuh. The field
// that needs more registers comes first, when the fewest are taken up by the other.
template <>
struct Digits<Arithmetic::kHybrid> {
  using Fields = FieldList<Mersenne31, Floating<float>>;
  using Factor = HybridFactor;
};

}  // namespace culehmer::kernels
