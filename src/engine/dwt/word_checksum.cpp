#include "engine/dwt/word_checksum.h"

#include <algorithm>
#include <utility>

#include "math/mersenne.h"

namespace culehmer {
namespace {

using kernels::kChecksumMask;
using kernels::sealPrime;
using kernels::SealSums;

static_assert(sealPrime(0) * sealPrime(1) == kSealModulus);

// Stands for a fault in the bookkeeping or at rest, which leaves no gap between two of the ledger's sums.
constexpr std::uint64_t kOutsideLedger = 1;

SealSums reduced(SealSums sums) { return {{sums.at[0] % sealPrime(0), sums.at[1] % sealPrime(1)}}; }

bool areEqual(SealSums a, SealSums b) { return std::ranges::equal(a.at, b.at); }

// For the words that add up to a residue with that seal, plus `multiple` times 2^p − 1.
WordChecksum checksumOfWords(const mpz_class& residue, std::uint64_t seal, std::int64_t multiple,
                             std::uint64_t exponent) {
  const auto plusMultiple = [&](std::uint64_t number, std::int64_t modulus) {
    const std::int64_t added =
        multiple % modulus * (kernels::powerOfTwoModulo(exponent, modulus) - 1) % modulus;
    return static_cast<std::uint32_t>((number % modulus + (added + modulus)) % modulus);
  };
  return {.value = plusMultiple(mpz_fdiv_ui(residue.get_mpz_t(), kChecksumMask), kChecksumMask),
          .seal = {{plusMultiple(seal, sealPrime(0)), plusMultiple(seal, sealPrime(1))}}};
}

kernels::Tally totalOf(const kernels::IterationState& state) {
  kernels::Tally total{};
  for (const kernels::Tally& tally : state.tallies) {
    total.carries += kernels::foldChecksum(tally.carries);
    total.spectrum += kernels::foldChecksum(tally.spectrum);
    total.value += kernels::foldChecksum(tally.value);
  }
  return total;
}

bool tookTheSameBits(kernels::Tripling given, const kernels::Tripling& end, std::uint64_t products) {
  const auto steps = static_cast<unsigned>(std::min<std::uint64_t>(products, kernels::Tripling::kMostSteps));
  for (unsigned step = 0; step < steps; ++step) given.take(step);
  return given.multiplier.spelt == end.multiplier.spelt;
}

bool keptCount(const kernels::IterationState& start, const kernels::IterationState& end,
               std::uint64_t products) {
  const std::uint64_t shift =
      start.subtractsTwo == 0 ? 0 : Mersenne(start.exponent).shiftAfter(start.shift, products);
  return end.shift == shift && end.ledger.audits == static_cast<unsigned>(products) &&
         end.exponent == start.exponent && end.length == start.length &&
         end.subtractsTwo == start.subtractsTwo;
}

}  // namespace

WordChecksum splitWithChecksum(const WordLayout& layout, const mpz_class& residue, std::span<int> words) {
  return checksumOfWords(residue, sealOf(residue), layout.split(residue, words), layout.exponent());
}

SealedResidue joinWithChecksum(const WordLayout& layout, std::span<const int> words, WordChecksum checksum) {
  auto [residue, multiple] = layout.divide(words);
  const std::uint64_t seal = sealOf(residue);
  const WordChecksum found = checksumOfWords(residue, seal, multiple, layout.exponent());
  if (checksum.fault != 0 || found.value != checksum.value || !areEqual(found.seal, checksum.seal)) {
    throw ChecksumFailure("the residue that came from the card does not have its checksum");
  }
  return {.value = std::move(residue), .seal = seal};
}

void openLedger(const WordLayout& layout, kernels::IterationState& state, WordChecksum checksum) {
  state.ledger.bitsPerWord = layout.geometry().checksums.bitsPerWord;
  state.ledger.expected = checksum.value;
  state.ledger.fault = checksum.fault;
}

void setTripling(kernels::IterationState& state, unsigned count, const mpz_class& bits) {
  for (unsigned step = 0; step < count; ++step) {
    if (mpz_tstbit(bits.get_mpz_t(), count - 1 - step) != 0) state.tripling.set(step);
  }
}

WordChecksum closeLedger(WordChecksum before, const kernels::IterationState& start,
                         kernels::IterationState end, std::uint64_t products) {
  const bool holds = keptCount(start, end, products) &&
                     tookTheSameBits(start.tripling, end.tripling, products) &&
                     areEqual(reduced(end.firstSeal), before.seal);
  end.ledger.audit(totalOf(end), end.current.subtrahendWord, end.current.subtrahend);
  WordChecksum after = checksumOfLastWords(end);
  after.fault = end.ledger.fault == 0 && !holds ? kOutsideLedger : end.ledger.fault;
  return after;
}

Audit auditFirstWords(const kernels::IterationState& books, WordChecksum checksum) {
  const kernels::Tally total = totalOf(books);
  const bool holds = kernels::reduceChecksum(total.value) == checksum.value &&
                     areEqual(reduced(books.firstSeal), checksum.seal);
  return {.spectrum = kernels::reduceChecksum(total.spectrum),
          .fault = checksum.fault == 0 && !holds ? kOutsideLedger : checksum.fault};
}

Audit auditProduct(const WordLayout& layout, const kernels::IterationState& books, std::uint64_t expected) {
  const kernels::Tally total = totalOf(books);
  kernels::Ledger ledger{};
  ledger.bitsPerWord = layout.geometry().checksums.bitsPerWord;
  ledger.expected = kernels::reduceChecksum(expected);
  ledger.audits = 1;  // the first is that of words from rest
  ledger.audit(total, books.current.subtrahendWord, books.current.subtrahend);
  return {.spectrum = kernels::reduceChecksum(total.spectrum), .fault = ledger.fault};
}

WordChecksum checksumOfLastWords(const kernels::IterationState& books) {
  return {.value = kernels::reduceChecksum(totalOf(books).value), .seal = reduced(books.lastSeal)};
}

WordChecksum checksumOfOneWord(int first) {
  const auto modulo = [&](std::int64_t modulus) {
    return static_cast<std::uint32_t>((first % modulus + modulus) % modulus);
  };
  return {.value = modulo(kChecksumMask), .seal = {{modulo(sealPrime(0)), modulo(sealPrime(1))}}};
}

}  // namespace culehmer
