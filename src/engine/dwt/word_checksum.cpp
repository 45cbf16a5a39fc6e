#include "engine/dwt/word_checksum.h"

#include <utility>

#include "math/mersenne.h"

namespace culehmer {
namespace {

static_assert(kernels::kChecksumMask == kChecksumModulus);

// Stands for a fault in the bookkeeping, which leaves no gap between two sums.
constexpr std::uint64_t kMiscounted = 1;

// The checksum of a number that is greater by `multiple` times 2^p − 1.
std::uint32_t plusMultiple(std::uint32_t checksum, std::int64_t multiple, std::uint64_t exponent) {
  const std::int64_t modulus = kChecksumModulus;
  const std::int64_t mersenne = (std::int64_t{1} << exponent % kChecksumBits) - 1;
  return static_cast<std::uint32_t>((checksum + multiple * mersenne % modulus + modulus) % modulus);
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
  const std::uint32_t checksum = checksumOf(residue);
  return {.value = plusMultiple(checksum, layout.split(residue, words), layout.exponent())};
}

SealedResidue joinWithChecksum(const WordLayout& layout, std::span<const int> words, WordChecksum checksum) {
  auto [residue, multiple] = layout.divide(words);
  const std::uint32_t expected = plusMultiple(checksum.value, -multiple, layout.exponent());
  if (checksum.fault != 0 || checksumOf(residue) != expected) {
    throw ChecksumFailure("the residue that came from the card does not have its checksum");
  }
  return {.value = std::move(residue), .checksum = expected};
}

void openLedger(const WordLayout& layout, kernels::IterationState& state, WordChecksum checksum) {
  state.ledger.bitsPerWord = layout.geometry().checksums.bitsPerWord;
  state.ledger.expected = checksum.value;
  state.ledger.fault = checksum.fault;
}

WordChecksum closeLedger(const kernels::IterationState& start, kernels::IterationState end,
                         std::uint64_t products) {
  const bool counted = keptCount(start, end, products);
  const kernels::Tally total = totalOf(end);
  end.ledger.audit(total, end.current.subtrahendWord, end.current.subtrahend);
  return {.value = kernels::reduceChecksum(total.value),
          .fault = end.ledger.fault == 0 && !counted ? kMiscounted : end.ledger.fault};
}

}  // namespace culehmer
