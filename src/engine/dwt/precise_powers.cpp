#include "engine/dwt/precise_powers.h"

#include <cmath>
#include <numbers>

namespace culehmer {
namespace {

using Number = PrecisePowers::Number;

Number makeNumber(double re, double im) {
  Number number;
  number.re = re;
  number.im = im;
  return number;
}

Number operator*(const Number& a, const Number& b) {
  Number product;
  product.re = a.re * b.re - a.im * b.im;
  product.im = a.re * b.im + a.im * b.re;
  return product;
}

Number raise(Number base, std::uint64_t exponent) {
  Number result = makeNumber(1, 0);
  for (; exponent != 0; exponent /= 2, base = base * base) {
    if (exponent % 2 != 0) result = result * base;
  }
  return result;
}

// Newton's method. For n up to 2^30 the guess's n-th power has 22 good bits, and each step doubles them.
Number refine(Number root, std::uint64_t n, int nthPower) {
  constexpr int kSteps = 3;
  for (int step = 0; step < kSteps; ++step) {
    Number correction = raise(root, n);
    correction.re = 1 + (1 - correction.re / nthPower) / static_cast<double>(n);
    correction.im = -correction.im / nthPower / static_cast<double>(n);
    root = root * correction;
  }
  return root;
}

std::vector<Number> firstPowers(const Number& base, std::uint64_t count) {
  std::vector<Number> powers{makeNumber(1, 0)};
  while (powers.size() < count) powers.push_back(powers.back() * base);
  return powers;
}

}  // namespace

PrecisePowers::PrecisePowers(std::uint64_t n, int nthPower, kernels::Complex guess) : n_(n) {
  const Number root = refine(makeNumber(guess.re, guess.im), n, nthPower);
  const auto side = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(n))) + 1;
  fine_ = firstPowers(root, side);
  coarse_ = firstPowers(fine_.back() * root, side);
}

PrecisePowers PrecisePowers::ofUnity(std::uint64_t n) {
  const double angle = 2 * std::numbers::pi / static_cast<double>(n);
  return {n, 1, {std::cos(angle), -std::sin(angle)}};
}

PrecisePowers PrecisePowers::ofTwo(std::uint64_t n) {
  return {n, 2, {std::exp2(1 / static_cast<double>(n)), 0}};
}

Number PrecisePowers::power(std::uint64_t k) const {
  return coarse_[k % n_ / fine_.size()] * fine_[k % n_ % fine_.size()];
}

kernels::Complex PrecisePowers::rounded(std::uint64_t k) const {
  const Number number = power(k);
  return {toPrecise(number.re).high, toPrecise(number.im).high};
}

kernels::Complex PrecisePowers::nudge(std::uint64_t k) const {
  Number number = power(k);
  number.re -= 1;
  return {toPrecise(number.re).high, toPrecise(number.im).high};
}

kernels::Precise<double> toPrecise(const mpf_class& value) {
  const auto lessBy = [&](double part) { return mpf_class(value - part, PrecisePowers::kBits).get_d(); };
  const double truncated = value.get_d();  // GMP rounds towards zero
  const double high = truncated + lessBy(truncated);
  return {high, lessBy(high)};
}

}  // namespace culehmer
