#include "engine/dwt/word_layout.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <stdexcept>
#include <utility>
#include <vector>

#include "math/mersenne.h"

namespace culehmer {
namespace {

using Limb = mp_limb_t;
constexpr int kLimbBits = 64;
static_assert(GMP_NUMB_BITS == kLimbBits);

// The sizes of words 0, 1, 2 and so on, at one addition each. A word is big if its phase is below the
// fraction of p/N, which is 1 less the step. The step's rounding never adds up to 1/N.
class WordSizes {
 public:
  explicit WordSizes(const WordLayout& layout)
      : step_(layout.geometry().phases.step),
        smallBits_(static_cast<int>(layout.exponent() / layout.length())) {}

  bool nextIsBig() { return std::exchange(phase_, phase_ + step_) < 0 - step_; }
  int next() { return smallBits_ + (nextIsBig() ? 1 : 0); }

 private:
  std::uint64_t step_;
  int smallBits_;
  std::uint64_t phase_ = 0;
};

std::uint64_t lowBits(std::uint64_t value, int bits) { return value & ((std::uint64_t{1} << bits) - 1); }

// At least 57 of them. There must be a limb to spare after that of `bit`.
Limb bitsFrom(std::span<const Limb> limbs, std::uint64_t bit) {
  static_assert(std::endian::native == std::endian::little);
  Limb window = 0;
  std::memcpy(&window, &std::as_bytes(limbs)[bit / 8], sizeof window);
  return window >> bit % 8;
}

}  // namespace

WordLayout::WordLayout(std::uint64_t exponent, std::uint64_t length) : exponent_(exponent), length_(length) {
  if (length == 0 || length > kLongest || exponent < length || exponent > kMostBits * length) {
    throw std::invalid_argument(fmt::format("{} bits cannot be laid out in {} words", exponent, length));
  }
}

std::uint64_t WordLayout::phaseOf(std::uint64_t word) const {
  return (length_ - exponent_ * word % length_) % length_;
}

kernels::WordGeometry WordLayout::geometry() const {
  // ⌈2^64 · phase/N⌉ by long division, 32 bits at a time.
  const std::uint64_t scaled = phaseOf(1) << 32;
  return {
      .phases = {(scaled / length_ << 32) + ((scaled % length_ << 32) + length_ - 1) / length_},
      .checksums = {.length = static_cast<unsigned>(length_),
                    .inverseLength = static_cast<unsigned>(rotationOf(1, length_, kernels::kChecksumBits)),
                    .bitsPerWord = static_cast<unsigned>(
                        rotationOf(static_cast<std::int64_t>(exponent_), length_, kernels::kChecksumBits))}};
}

int WordLayout::bitsOf(std::uint64_t word) const {
  return static_cast<int>(exponent_ / length_) + (phaseOf(word) < exponent_ % length_ ? 1 : 0);
}

// A proof waits for this at each of its terms, so it has no branch and few shifts by a variable.
int WordLayout::split(const mpz_class& residue, std::span<int> words) const {
  if (residue < 0 || mpz_sizeinbase(residue.get_mpz_t(), 2) > exponent_) {
    throw std::invalid_argument("a residue is out of range");
  }
  std::vector<Limb> limbs(exponent_ / kLimbBits + 2);
  mpz_export(limbs.data(), nullptr, -1, sizeof(Limb), 0, 0, residue.get_mpz_t());
  WordSizes sizes(*this);
  const std::uint64_t smallBits = exponent_ / length_;
  const int smallHalf = 1 << (smallBits - 1);
  std::uint64_t bit = 0;
  int carry = 0;
  for (int& word : words) {
    const int isBig = sizes.nextIsBig() ? 1 : 0;
    const int half = smallHalf + (smallHalf & -isBig);
    const int mask = 2 * half - 1;
    const int raised = (static_cast<int>(bitsFrom(limbs, bit)) & mask) + half + carry;
    carry = raised > mask ? 1 : 0;
    word = (raised & mask) - half;
    bit += smallBits + isBig;
  }
  words[0] += carry;
  return -carry;
}

// This runs for every report, so it fills GMP's own limbs, and has no branch that could be guessed wrong.
WordLayout::Division WordLayout::divide(std::span<const int> words) const {
  const auto limbCount = static_cast<mp_size_t>(exponent_ / kLimbBits + 1);
  mpz_class value;
  Limb* const limbs = mpz_limbs_write(value.get_mpz_t(), limbCount + 1);  // room for adding the carry
  WordSizes sizes(*this);
  std::size_t limb = 0;
  Limb pending = 0;  // the bits that do not yet fill a limb
  unsigned pendingBits = 0;
  std::int64_t carry = 0;
  for (const int word : words) {
    const int bits = sizes.next();
    carry += word;
    const Limb digit = lowBits(carry, bits);
    carry >>= bits;
    limbs[limb] = pending |= digit << pendingBits;
    const Limb full = (pendingBits + bits) / kLimbBits;
    pending = (pending & (full - 1)) | digit >> 1 >> (kLimbBits - 1 - pendingBits);
    pendingBits = (pendingBits + bits) % kLimbBits;
    limb += full;
  }
  limbs[limb] = pending;
  mpz_limbs_finish(value.get_mpz_t(), limbCount);
  value += static_cast<double>(carry);  // 2^p is 1; GMP takes no 64-bit integer on Win64
  // The carry is far smaller than 2^p, so that leaves at most one more multiple either way.
  const bool isTooLarge =
      mpz_sizeinbase(value.get_mpz_t(), 2) > exponent_ || mpz_scan0(value.get_mpz_t(), 0) == exponent_;
  const int more = value < 0 ? -1 : static_cast<int>(isTooLarge);
  return {Mersenne(exponent_).reduce(std::move(value)), carry + more};
}

std::uint64_t WordLayout::joinLow64(std::span<const int> words) const {
  constexpr std::uint64_t kWordsAtEnd = 64;  // so 64 bits at least
  if (length_ < 2 * kWordsAtEnd) return low64(join(words));
  const mpz_class top = sumOf(words, length_ - kWordsAtEnd, length_);
  const auto topBits = static_cast<mp_bitcnt_t>(exponent_ - firstBitOf(length_ - kWordsAtEnd));
  // All the words below add less than 2^32 to the top, either way. What it carries out goes to bit 0.
  const mpz_class doubt = mpz_class(1) << 33;
  const mpz_class carry = (top - doubt) >> topBits;
  if (carry != (top + doubt) >> topBits) return low64(join(words));
  return low64(sumOf(words, 0, kWordsAtEnd) + carry);
}

std::uint64_t WordLayout::firstBitOf(std::uint64_t word) const {
  return (exponent_ * word + length_ - 1) / length_;
}

mpz_class WordLayout::sumOf(std::span<const int> words, std::uint64_t first, std::uint64_t end) const {
  mpz_class sum;
  for (std::uint64_t word = end; word-- != first;) sum = (sum << bitsOf(word)) + words[word];
  return sum;
}

int rotationOf(std::int64_t power, std::uint64_t length, int bits) {
  int rotation = 0;
  while (rotation < bits && (rotation * static_cast<std::int64_t>(length) - power) % bits != 0) ++rotation;
  return rotation;
}

}  // namespace culehmer
