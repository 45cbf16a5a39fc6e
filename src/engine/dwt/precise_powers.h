// Roots of unity and weights, correctly rounded. Their errors recur in every product, and the host's own
// sin and exp2 differ from one system to the next.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

#include "engine/dwt/kernels/types.cuh"

namespace culehmer {

// The powers of one n-th root, to 128 bits.
class PrecisePowers {
 public:
  static constexpr mp_bitcnt_t kBits = 128;

  struct Number {
    mpf_class re{0, kBits};
    mpf_class im{0, kBits};
  };

  static PrecisePowers ofUnity(std::uint64_t n);  // exp(−2πi/n)
  static PrecisePowers ofTwo(std::uint64_t n);    // 2^(1/n)

  // The root to the power k mod n.
  [[nodiscard]] Number power(std::uint64_t k) const;

  [[nodiscard]] kernels::Complex rounded(std::uint64_t k) const;

  // The power less 1, for `nudged`.
  [[nodiscard]] kernels::Complex nudge(std::uint64_t k) const;

 private:
  PrecisePowers(std::uint64_t n, int nthPower, kernels::Complex guess);

  std::uint64_t n_;
  std::vector<Number> fine_;    // powers 0, 1, 2 and so on
  std::vector<Number> coarse_;  // powers at multiples of fine_.size()
};

// `high` is the nearest double.
kernels::Precise<double> toPrecise(const mpf_class& value);

}  // namespace culehmer
