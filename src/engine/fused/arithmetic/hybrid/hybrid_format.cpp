#include "engine/fused/arithmetic/hybrid/hybrid_format.h"

namespace culehmer {
namespace {

using HybridFormat = WeightFormat<kernels::HybridFactor<kernels::kAnyPrime>>;

// 2 is a square modulo q, so its powers go round in (q − 1)/2. That is odd, and prime to q + 1 and so to N.
long long orderOfSquares(const kernels::ExactField& field) { return (field.prime() - 1) / 2; }

long long rootOfTwo(const kernels::ExactField& field, std::uint64_t length) {
  mpz_class exponent = static_cast<unsigned>(length);
  const mpz_class order = static_cast<unsigned>(orderOfSquares(field));
  mpz_invert(exponent.get_mpz_t(), exponent.get_mpz_t(), order.get_mpz_t());
  return field.power({2, 0}, exponent.get_ui()).re;
}

}  // namespace

HybridFormat::WeightFormat(int prime, std::uint64_t length)
    : field_(prime), rootOfTwo_(rootOfTwo(field_, length)) {}

kernels::Precise<HybridFormat::Factor> HybridFormat::precise(const ExactWeight& weight) const {
  mpf_class real = weight.real;
  long long remainder = exact(weight);
  if (weight.role == WeightRole::kBlock || weight.role == WeightRole::kInverseBlock)
    remainder = field_.least(remainder * field_.inverse(2));
  if (weight.role == WeightRole::kInverseBlock) {
    real /= static_cast<double>(field_.prime());  // a term is rounded in units of q
    remainder = field_.forMontgomery(remainder);  // the square came out 2^32 times too small
  }
  const double whole = toPrecise(real).high;
  const auto high = static_cast<float>(whole);
  return {.high = high,
          .low = static_cast<float>(whole - high),
          .exact = field_.forMontgomery(remainder),
          .unused = 0};
}

kernels::StepFactor<HybridFormat::Factor> HybridFormat::step(const ExactWeight& weight) const {
  const int multiple = weight.role == WeightRole::kInverseStep ? 2 : 1;
  const int share = field_.least(exact(weight) * field_.inverse(multiple));
  return {.real = static_cast<float>(toPrecise(weight.real).high),
          .exact = multiple * share,
          .quotient = field_.quotientOf(share)};
}

long long HybridFormat::exact(const ExactWeight& weight) const {
  const long long order = orderOfSquares(field_);
  const long long power = field_.power({rootOfTwo_, 0}, weight.power % order + order).re;
  return field_.least(power * field_.inverse(weight.oddDivisor));
}

}  // namespace culehmer
