#include "math/mersenne.h"

#include <utility>

namespace culehmer {

mpz_class Mersenne::reduce(mpz_class value) const {
  const auto bits = static_cast<mp_bitcnt_t>(exponent_);
  // 2^p is 1, so the bits above p are added to the rest. Flooring makes the rest non-negative.
  for (mpz_class high;;) {
    mpz_fdiv_q_2exp(high.get_mpz_t(), value.get_mpz_t(), bits);
    if (high == 0) break;
    mpz_fdiv_r_2exp(value.get_mpz_t(), value.get_mpz_t(), bits);
    value += high;
  }
  if (mpz_scan0(value.get_mpz_t(), 0) == bits) value = 0;
  return value;
}

mpz_class Mersenne::shifted(const mpz_class& value, std::uint64_t shift) const {
  const auto up = static_cast<mp_bitcnt_t>(shift % exponent_);
  const auto staying = static_cast<mp_bitcnt_t>(exponent_ - up);
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), value.get_mpz_t(), staying);
  return reduce((low << up) + (value >> staying));
}

mpz_class Mersenne::unshifted(const mpz_class& value, std::uint64_t shift) const {
  return shifted(value, exponent_ - shift % exponent_);
}

std::uint64_t Mersenne::shiftAfter(std::uint64_t shift, std::uint64_t squarings) const {
  // Both factors of each product are under p, and p is under 2^32.
  shift %= exponent_;
  for (std::uint64_t power = 2 % exponent_; squarings != 0; squarings /= 2) {
    if (squarings % 2 != 0) shift = shift * power % exponent_;
    power = power * power % exponent_;
  }
  return shift;
}

// GMP copies whole limbs many times faster than bytes, so both directions pad the bytes with a limb of zeros.
std::string Mersenne::toBytes(const mpz_class& residue) const {
  std::string bytes(byteCount() + sizeof(mp_limb_t), '\0');
  mpz_export(bytes.data(), nullptr, -1, sizeof(mp_limb_t), -1, 0, residue.get_mpz_t());
  bytes.resize(byteCount());
  return bytes;
}

std::optional<mpz_class> Mersenne::fromBytes(std::string_view bytes) const {
  return bytes.size() == byteCount() ? fromPaddedBytes(bytes) : std::nullopt;
}

std::optional<mpz_class> Mersenne::fromPaddedBytes(std::string_view bytes) const {
  std::string padded(bytes.size() + sizeof(mp_limb_t), '\0');
  bytes.copy(padded.data(), bytes.size());
  mpz_class value;
  mpz_import(value.get_mpz_t(), padded.size() / sizeof(mp_limb_t), -1, sizeof(mp_limb_t), -1, 0,
             padded.data());
  if (mpz_sizeinbase(value.get_mpz_t(), 2) > exponent_) return std::nullopt;
  return reduce(std::move(value));
}

std::uint64_t low64(const mpz_class& value) {
  // Not mpz_get_ui: `unsigned long` has 32 bits on Win64.
  constexpr int kBits = 64;
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), value.get_mpz_t(), kBits);
  std::uint64_t result = 0;
  mpz_export(&result, nullptr, -1, sizeof result, 0, 0, low.get_mpz_t());
  return result;
}

}  // namespace culehmer
