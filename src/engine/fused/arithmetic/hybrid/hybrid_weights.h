// Weights as crt_digits.cuh takes them.
#pragma once

#include "engine/dwt/weights.h"
#include "engine/fused/arithmetic/hybrid/hybrid.cuh"

namespace culehmer {

template <>
struct WeightFormat<kernels::HybridFactor> {
  static constexpr double kUnit = kernels::kQ;

  static kernels::Precise<kernels::HybridFactor> precise(const ExactWeight& weight) {
    constexpr int kBitsOfQ = 31;
    const double real = toPrecise(weight.real).high;
    const auto high = static_cast<float>(real);
    const int rotation = rotationOf(weight.power, weight.length, kBitsOfQ);
    return {.high = high,
            .low = static_cast<float>(real - high),
            .rotation = rotation == 0 && weight.mayBeHalved ? kBitsOfQ : rotation,
            .unused = 0};
  }

  static kernels::HybridFactor rounded(const ExactWeight& weight) {
    const auto whole = precise(weight);
    return {whole.high, whole.rotation};
  }
};

}  // namespace culehmer
