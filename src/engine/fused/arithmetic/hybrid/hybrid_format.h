// Weights as hybrid_weights.cuh takes them.
#pragma once

#include "engine/dwt/weights.h"
#include "engine/fused/arithmetic/hybrid/hybrid.cuh"
#include "engine/fused/fields/exact_field.cuh"

namespace culehmer {

template <>
class WeightFormat<kernels::HybridFactor<kernels::kAnyPrime>> {
 public:
  using Factor = kernels::HybridFactor<kernels::kAnyPrime>;

  WeightFormat(int prime, std::uint64_t length);

  [[nodiscard]] kernels::Precise<Factor> precise(const ExactWeight& weight) const;
  [[nodiscard]] kernels::StepFactor<Factor> step(const ExactWeight& weight) const;

 private:
  [[nodiscard]] long long exact(const ExactWeight& weight) const;

  kernels::ExactField field_;
  long long rootOfTwo_;  // its N-th power is 2
};

}  // namespace culehmer
