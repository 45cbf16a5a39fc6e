// GF(q²) by plain and slow arithmetic: for the compiler, and for the host's tables.
//
// q is a prime that is −1 modulo 8, so −1 has no square root and the field's numbers are re + i · im. Those
// with re² + im² = 1 make a circle of q + 1 points. If the length of a transform divides q + 1, all of its
// roots lie on that circle, and behave just as complex roots of unity do: the conjugate of each is its
// inverse.
#pragma once

namespace culehmer::kernels {

// Both parts are smaller than q in size.
struct ExactPoint {
  long long re, im;
};

class ExactField {
 public:
  explicit constexpr ExactField(long long prime) : prime_(prime), generator_(findGenerator()) {}

  [[nodiscard]] constexpr long long prime() const { return prime_; }

  // The number of the least size with that remainder.
  [[nodiscard]] constexpr int least(long long x) const {
    return static_cast<int>((x % prime_ + prime_ + prime_ / 2) % prime_ - prime_ / 2);
  }

  // The kernels' products divide by 2^32, so a factor that they take from a table is this much larger.
  [[nodiscard]] constexpr int forMontgomery(long long x) const { return least(x % prime_ * (1LL << 32)); }

  // x/q in units of 2^−32, for an x of the least size: see Bounded::times.
  [[nodiscard]] constexpr int quotientOf(int x) const {
    return static_cast<int>((x * (1LL << 32) - forMontgomery(x)) / prime_);
  }

  [[nodiscard]] constexpr ExactPoint times(ExactPoint a, ExactPoint b) const {
    return {(a.re * b.re - a.im * b.im) % prime_, (a.re * b.im + a.im * b.re) % prime_};
  }

  [[nodiscard]] constexpr ExactPoint power(ExactPoint base, unsigned long long exponent) const {
    ExactPoint result{1, 0};
    for (; exponent != 0; exponent /= 2, base = times(base, base)) {
      if (exponent % 2 != 0) result = times(result, base);
    }
    return result;
  }

  [[nodiscard]] constexpr long long inverse(long long x) const {
    return power({x % prime_, 0}, prime_ - 2).re;
  }

  // The k-th power of a forward transform's n-th root, for an n that divides q + 1. As among the complex
  // numbers, the fourth root is −i.
  [[nodiscard]] constexpr ExactPoint root(unsigned long long n, unsigned long long k = 1) const {
    return power(generator_, (prime_ + 1) / n * (k % n));
  }

 private:
  [[nodiscard]] constexpr bool goesRoundTheCircle(ExactPoint z) const {
    const long long points = prime_ + 1;
    long long rest = points;
    for (long long factor = 2; rest > 1; ++factor) {
      if (factor * factor > rest) factor = rest;
      if (rest % factor == 0 && least(power(z, points / factor).re) == 1) return false;
      while (rest % factor == 0) rest /= factor;
    }
    return true;
  }

  // Any number to the power q − 1 lies on the circle.
  [[nodiscard]] constexpr ExactPoint findGenerator() const {
    for (long long re = 2;; ++re) {
      const ExactPoint z = power({re, 1}, prime_ - 1);
      if (goesRoundTheCircle(z)) return {z.re, -z.im * least(power(z, (prime_ + 1) / 4).im)};
    }
  }

  long long prime_;
  ExactPoint generator_;
};

template <int Q>
inline constexpr ExactField kExactField{Q};

}  // namespace culehmer::kernels
