// Rounds the words of a product to integers, and watches how far they were from them.
#pragma once

#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

class Rounder {
 public:
  // value · scale, rounded. The result is below 2^51 in size, or else the product is reported as failed.
  DEVICE long long round(double value, double scale) {
    const double biased = fma(value, scale, kBias);
    worst_ = largerMagnitude(worst_, highHalf(fma(value, scale, kBias - biased)));
    strayBits_ |= highHalf(biased) ^ highHalf(kBias);
    return bitsOf(withHighHalf(biased, highHalf(biased) - highHalf(kBias)));
  }

  // The high half of the largest error so far. A word that was too large, infinite or NaN counts as 0.5.
  [[nodiscard]] DEVICE int worstError() const {
    constexpr int kMantissaBits = 20;
    return strayBits_ >> kMantissaBits == 0 ? worst_ : highHalf(0.5);
  }

 private:
  // 1.5 · 2^52. From 2^52 to 2^53 the doubles are exactly the integers, and their bits count up with them.
  static constexpr double kBias = 6755399441055744.0;

  int worst_ = 0;
  int strayBits_ = 0;
};

}  // namespace culehmer::kernels
