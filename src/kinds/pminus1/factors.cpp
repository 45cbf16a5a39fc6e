#include "kinds/pminus1/factors.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "math/prp_sequence.h"

namespace culehmer {
namespace {

// Not a cast to `unsigned long`, which has 32 bits on Win64.
mpz_class asBig(std::uint64_t number) { return mpz_class(std::to_string(number)); }

mpz_class powerModulo(mpz_class base, const mpz_class& power, const mpz_class& modulus) {
  mpz_powm(base.get_mpz_t(), base.get_mpz_t(), power.get_mpz_t(), modulus.get_mpz_t());
  return base;
}

bool looksPrime(const mpz_class& number) { return mpz_probab_prime_p(number.get_mpz_t(), 25) != 0; }

// Where P−1 modulo a composite first shows any of it.
struct Sighting {
  mpz_class divisor;
  mpz_class step;  // the power that brought it
};

// P−1 modulo a number of a few words, with a GCD at each step.
class Splitter {
 public:
  Splitter(const mpz_class& composite, std::uint64_t exponent, Bounds bounds)
      : composite_(composite), exponent_(asBig(exponent)), bounds_(bounds) {}

  // Two primes that show at the same step may part if that step is taken first. With equal orders they never
  // do, but then they may in another base.
  [[nodiscard]] std::optional<mpz_class> properDivisor() const {
    for (const int base : {3, 5, 7, 11, 13, 17, 19, 23}) {
      mpz_class start = base;
      std::optional<Sighting> seen = firstSighting(start);
      if (!seen && base == 3) break;  // they all lie beyond the furthest that is tried
      for (; seen; seen = firstSighting(start)) {
        if (seen->divisor != composite_) return seen->divisor;
        if (seen->step == 1) break;
        start = powerModulo(start, seen->step, composite_);
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr unsigned kStride = 2 * 3 * 5 * 7 * 11;
  static constexpr std::uint64_t kFurthest = 10'000'000'000;  // which takes minutes

  [[nodiscard]] std::optional<Sighting> sightingIn(const mpz_class& multiple, const mpz_class& step) const {
    const mpz_class divisor = gcd(multiple, composite_);
    return divisor == 1 ? std::nullopt : std::optional(Sighting{divisor, step});
  }

  [[nodiscard]] std::optional<Sighting> firstSighting(mpz_class x) const {
    const auto raise = [&](const mpz_class& step) {
      x = powerModulo(x, step, composite_);
      return sightingIn(x - 1, step);
    };
    for (const mpz_class& step : {mpz_class(1), mpz_class(2), exponent_}) {
      if (auto seen = raise(step)) return seen;
    }
    const mpz_class b1 = asBig(std::max<std::uint64_t>(bounds_.b1, 11));  // with the primes of the stride
    for (mpz_class prime = 2; prime <= b1; mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t())) {
      for (mpz_class power = prime; power <= b1; power *= prime) {
        if (auto seen = raise(prime)) return seen;
      }
    }
    return bounds_.hasStage2() ? sightingInStage2(x) : std::nullopt;
  }

  // x^(mD) − x^j shows an order that divides mD − j.
  [[nodiscard]] std::optional<Sighting> sightingInStage2(const mpz_class& x) const {
    std::vector<std::pair<unsigned, mpz_class>> babies;
    for (unsigned j = 1; j < kStride; ++j) {
      if (std::gcd(j, kStride) == 1) babies.emplace_back(j, powerModulo(x, j, composite_));
    }
    const mpz_class leap = powerModulo(x, kStride, composite_);
    mpz_class giant = 1;
    for (std::uint64_t passed = 0; passed < std::min(bounds_.b2 + 10 * kStride, kFurthest);
         passed += kStride) {
      giant = giant * leap % composite_;
      mpz_class product = 1;
      for (const auto& [j, baby] : babies) product = product * (giant - baby) % composite_;
      if (gcd(product, composite_) == 1) continue;
      for (const auto& [j, baby] : babies) {
        if (auto seen = sightingIn(giant - baby, asBig(passed + kStride - j))) return seen;
      }
    }
    return std::nullopt;
  }

  const mpz_class& composite_;
  mpz_class exponent_;
  Bounds bounds_;
};

std::vector<mpz_class> piecesOf(const mpz_class& divisor, std::uint64_t exponent, Bounds bounds) {
  std::vector<mpz_class> pieces;
  for (std::vector<mpz_class> open = {divisor}; !open.empty();) {
    const mpz_class piece = open.back();
    open.pop_back();
    if (const auto part =
            looksPrime(piece) ? std::nullopt : Splitter(piece, exponent, bounds).properDivisor()) {
      open.insert(open.end(), {*part, piece / *part});
    } else {
      pieces.push_back(piece);
    }
  }
  std::ranges::sort(pieces, std::less());
  return pieces;
}

}  // namespace

// A prime is in the primorial of B1^(1/k) if its k-th power is at most B1.
mpz_class stage1Exponent(std::uint64_t exponent, std::uint64_t b1) {
  mpz_class powers = 2 * asBig(exponent);
  mpz_class primorial;
  mpz_class root;
  for (auto k = static_cast<unsigned>(std::bit_width(b1)); k != 0; --k) {
    mpz_root(root.get_mpz_t(), asBig(b1).get_mpz_t(), k);
    mpz_primorial_ui(primorial.get_mpz_t(), root.get_ui());
    powers *= primorial;
  }
  return powers;
}

std::vector<std::string> factorsShownBy(const mpz_class& multiple, std::uint64_t exponent,
                                        const std::vector<std::string>& known, Bounds bounds) {
  constexpr std::size_t kMostBits = 20'000;  // hundreds of factors at once
  const mpz_class cofactor = ((mpz_class(1) << static_cast<mp_bitcnt_t>(exponent)) - 1) / productOf(known);
  const mpz_class divisor = gcd(multiple, cofactor);
  if (divisor == 1) return {};
  if (mpz_sizeinbase(divisor.get_mpz_t(), 2) > kMostBits)
    throw std::runtime_error(fmt::format("the GCD for M{} is too large to be true", exponent));
  std::vector<std::string> factors;
  for (const mpz_class& piece : piecesOf(divisor, exponent, bounds)) {
    if (!dividesMersenne(piece, exponent)) {
      throw std::runtime_error(
          fmt::format("the GCD gave {}, which does not divide M{}", piece.get_str(), exponent));
    }
    if (piece != cofactor) factors.push_back(piece.get_str());
  }
  return factors;
}

bool isPrimeFactor(const std::string& factor) { return looksPrime(mpz_class(factor)); }

}  // namespace culehmer
