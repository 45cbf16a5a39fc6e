// The host's ends of the chain of checksums, which kernels/ledger.cuh keeps on the card.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <span>

#include "engine/dwt/word_layout.h"
#include "math/checksum.h"

namespace culehmer {

// What is known of the words in one register.
struct WordChecksum {
  std::uint32_t value = 0;   // V: the remainder of the integer that they add up to
  kernels::SealSums seal{};  // of that integer too, reduced
  std::uint64_t fault = 0;   // not 0 if a check has failed since they were written
};

// As WordLayout::split. The checksum comes from the residue and not from the words, so it covers the
// splitting.
WordChecksum splitWithChecksum(const WordLayout& layout, const mpz_class& residue, std::span<int> words);

// As WordLayout::join. Throws ChecksumFailure unless the residue is the one that the checksum is of.
SealedResidue joinWithChecksum(const WordLayout& layout, std::span<const int> words, WordChecksum checksum);

// Readies `state` for a call on words with this checksum.
void openLedger(const WordLayout& layout, kernels::IterationState& state, WordChecksum checksum);

// Makes the call triple by those bits: see Engine::squareAndTriple.
void setTripling(kernels::IterationState& state, unsigned count, const mpz_class& bits);

// The checksum after a call that went from `start` to `end` in so many products. The card has audited all but
// the last of them; the host audits that one, and holds the card's count, shift, bits and first seal against
// its own.
WordChecksum closeLedger(WordChecksum before, const kernels::IterationState& start,
                         kernels::IterationState end, std::uint64_t products);

// The rest are for books that hold the sums of a single kernel, which the card has not audited.

struct Audit {
  std::uint32_t spectrum = 0;  // S of the kernel's words
  std::uint64_t fault = 0;
};

// Of words that came from rest, and should have had that checksum.
Audit auditFirstWords(const kernels::IterationState& books, WordChecksum checksum);

// Of words that were carried from terms whose S should have been `expected`, which need not be reduced.
Audit auditProduct(const WordLayout& layout, const kernels::IterationState& books, std::uint64_t expected);

// Of words that went to rest.
WordChecksum checksumOfLastWords(const kernels::IterationState& books);

// Of words that are all 0 but the first.
WordChecksum checksumOfOneWord(int first);

}  // namespace culehmer
