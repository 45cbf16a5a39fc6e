#include "math/numbers.h"

#include <fmt/format.h>
#include <gmpxx.h>

#include "common/errors.h"
#include "common/text.h"
#include "math/prp_sequence.h"

namespace culehmer {
namespace {

// GMP's test makes no mistake under 2^64.
bool isPrime(std::uint32_t number) { return mpz_probab_prime_p(mpz_class(number).get_mpz_t(), 1) != 0; }

std::uint64_t smallestFactor(std::uint64_t composite) {
  std::uint64_t factor = 2;
  while (composite % factor != 0) ++factor;
  return factor;
}

}  // namespace

std::uint64_t parseExponent(std::string_view text) {
  const std::uint64_t exponent = wholeNumber(text).value_or(0);
  if (exponent < 2 || exponent > kLargestExponent) {
    throw InputError(
        fmt::format("the exponent must be a prime from 2 to {}, not {}", kLargestExponent, inQuotes(text)));
  }
  if (!isPrime(static_cast<std::uint32_t>(exponent))) {
    throw InputError(fmt::format(
        "the exponent {0} is not prime: {1} divides it, so 2^{1} - 1 divides 2^{0} - 1, which is composite",
        exponent, smallestFactor(exponent)));
  }
  return exponent;
}

void requirePrpExponent(std::uint64_t exponent) {
  if (exponent == 2) throw InputError("M2 is 3, which a PRP test in base 3 cannot judge");
}

std::vector<std::string> parseFactors(const std::vector<std::string_view>& texts, std::uint64_t exponent) {
  std::vector<std::string> factors;
  for (const std::string_view text : texts) {
    const mpz_class factor(isDigits(text) ? std::string(text) : "0", 10);
    if (factor == 1 || !dividesMersenne(factor, exponent)) {
      throw InputError(fmt::format("{} is not a factor of M{}", inQuotes(text), exponent));
    }
    factors.push_back(factor.get_str());
  }
  const mpz_class product = productOf(factors);
  if (!dividesMersenne(product, exponent)) {
    throw InputError(fmt::format("a factor of M{} is given twice, or is part of another", exponent));
  }
  if (mpz_sizeinbase(product.get_mpz_t(), 2) == exponent) {
    throw InputError(fmt::format("the known factors leave nothing of M{} to test", exponent));
  }
  return factors;
}

std::string numberName(std::uint64_t exponent, const std::vector<std::string>& factors) {
  std::string name = fmt::format("M{}", exponent);
  for (const std::string& factor : factors) name += '/' + factor;
  return name;
}

std::uint64_t parseLength(std::string_view text) {
  constexpr std::uint64_t kKilo = 1024;
  constexpr std::uint64_t kLongest = kKilo * kKilo * kKilo;
  const std::string lower = lowerCase(text);
  std::uint64_t unit = 1;
  if (lower.ends_with('k')) unit = kKilo;
  if (lower.ends_with('m')) unit = kKilo * kKilo;
  const auto count = wholeNumber(text.substr(0, text.size() - (unit == 1 ? 0 : 1)));
  if (!count || *count > kLongest / unit || *count * unit % kKilo != 0) {
    throw InputError(
        fmt::format("an FFT length is a multiple of 1K up to 1024M, such as 4096K, not {}", inQuotes(text)));
  }
  return *count * unit;
}

std::uint64_t parseNumber(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto number = wholeNumber(text);
  if (!number || *number < least || *number > most) {
    throw InputError(
        fmt::format("expected a whole number from {} to {}, not {}", least, most, inQuotes(text)));
  }
  return *number;
}

}  // namespace culehmer
