#include "engine/dwt/word_layout.h"

#include <fmt/core.h>

#include <stdexcept>
#include <vector>

#include "math/mersenne.h"

namespace culehmer {
namespace {

using Limb = std::uint32_t;
constexpr int kLimbBits = 32;

// The sizes of words 0, 1, 2 and so on, without a division for each.
class WordSizes {
 public:
  WordSizes(std::uint64_t exponent, std::uint64_t length)
      : length_(length), bigWords_(exponent % length), smallBits_(static_cast<int>(exponent / length)) {}

  int next() {
    const std::uint64_t big = phase_ < bigWords_ ? 1 : 0;
    phase_ += big * length_ - bigWords_;
    return smallBits_ + static_cast<int>(big);
  }

 private:
  std::uint64_t length_;
  std::uint64_t bigWords_;
  int smallBits_;
  std::uint64_t phase_ = 0;
};

std::uint64_t lowBits(std::uint64_t value, int bits) { return value & ((std::uint64_t{1} << bits) - 1); }

}  // namespace

WordLayout::WordLayout(std::uint64_t exponent, std::uint64_t length) : exponent_(exponent), length_(length) {
  if (length == 0 || length > kLongest || exponent < length || exponent > kMostBits * length) {
    throw std::invalid_argument(fmt::format("{} bits cannot be laid out in {} words", exponent, length));
  }
}

std::uint64_t WordLayout::phaseOf(std::uint64_t word) const {
  return (length_ - exponent_ * word % length_) % length_;
}

kernels::Phases WordLayout::phases() const {
  // ⌈2^64 · phase/N⌉ by long division, 32 bits at a time.
  const std::uint64_t scaled = phaseOf(1) << 32;
  return {(scaled / length_ << 32) + ((scaled % length_ << 32) + length_ - 1) / length_};
}

int WordLayout::bitsOf(std::uint64_t word) const {
  return static_cast<int>(exponent_ / length_) + (phaseOf(word) < exponent_ % length_ ? 1 : 0);
}

void WordLayout::split(const mpz_class& residue, std::span<int> words) const {
  if (residue < 0 || mpz_sizeinbase(residue.get_mpz_t(), 2) > exponent_) {
    throw std::invalid_argument("a residue is out of range");
  }
  std::vector<Limb> limbs(exponent_ / kLimbBits + 2);
  mpz_export(limbs.data(), nullptr, -1, sizeof(Limb), 0, 0, residue.get_mpz_t());
  WordSizes sizes(exponent_, length_);
  std::uint64_t bit = 0;
  int carry = 0;
  for (int& word : words) {
    const int bits = sizes.next();
    const std::uint64_t window = limbs[bit / kLimbBits] | std::uint64_t{limbs[bit / kLimbBits + 1]}
                                                              << kLimbBits;
    const int digit = static_cast<int>(lowBits(window >> bit % kLimbBits, bits)) + carry;
    carry = (digit + (1 << (bits - 1))) >> bits;
    word = digit - (carry << bits);
    bit += bits;
  }
  words[0] += carry;
}

mpz_class WordLayout::join(std::span<const int> words) const {
  std::vector<Limb> limbs(exponent_ / kLimbBits + 1);
  WordSizes sizes(exponent_, length_);
  std::size_t limb = 0;
  std::uint64_t pending = 0;  // the bits that do not yet fill a limb
  int pendingBits = 0;
  std::int64_t carry = 0;
  for (const int word : words) {
    const int bits = sizes.next();
    carry += word;
    pending |= lowBits(carry, bits) << pendingBits;
    carry >>= bits;
    // Without a branch, which would be guessed wrong half of the time.
    limbs[limb] = static_cast<Limb>(pending);
    pendingBits += bits;
    limb += pendingBits / kLimbBits;
    pending >>= pendingBits & kLimbBits;
    pendingBits %= kLimbBits;
  }
  limbs[limb] = static_cast<Limb>(pending);
  mpz_class value;
  mpz_import(value.get_mpz_t(), limbs.size(), -1, sizeof(Limb), 0, 0, limbs.data());
  value += static_cast<double>(carry);  // 2^p is 1; GMP takes no 64-bit integer on Win64
  return Mersenne(exponent_).reduce(std::move(value));
}

}  // namespace culehmer
