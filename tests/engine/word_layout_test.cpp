#include "engine/dwt/word_layout.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "math/mersenne.h"
#include "tests/engine/gmp_oracle.h"

namespace culehmer::test {
namespace {

std::uint64_t firstBit(const WordLayout& layout, std::uint64_t word) {
  return (layout.exponent() * word + layout.length() - 1) / layout.length();
}

mpz_class sumOf(const WordLayout& layout, const std::vector<int>& words) {
  mpz_class sum;
  for (std::size_t j = 0; j < words.size(); ++j)
    sum += mpz_class(words[j]) << static_cast<mp_bitcnt_t>(firstBit(layout, j));
  return Mersenne(layout.exponent()).reduce(sum);
}

WordLayout randomLayout(std::mt19937_64& random) {
  const std::uint64_t length = 1 + random() % 100;
  return {2 * length + random() % ((WordLayout::kMostBits - 2) * length + 1), length};
}

TEST(WordLayout, SplitsAnyResidueIntoBalancedWordsThatSumToIt) {
  std::mt19937_64 random(1);
  for (unsigned trial = 0; trial < 300; ++trial) {
    const WordLayout layout = randomLayout(random);
    const Mersenne ring(layout.exponent());
    for (const mpz_class& residue :
         {mpz_class(0), ring.reduce(-1), randomResidue(layout.exponent(), trial)}) {
      std::vector<int> words(layout.length());
      const int multiple = layout.split(residue, words);
      EXPECT_EQ(layout.divide(words).multiple, multiple);
      EXPECT_EQ(sumOf(layout, words), residue);
      for (std::size_t j = 0; j < words.size(); ++j) {
        ASSERT_EQ(layout.bitsOf(j), firstBit(layout, j + 1) - firstBit(layout, j));
        ASSERT_LE(std::abs(words[j]), 1 << (layout.bitsOf(j) - 1));
      }
    }
  }
}

TEST(WordLayout, JoinsWordsOfAnySize) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 500; ++trial) {
    const WordLayout layout = randomLayout(random);
    std::vector<int> words(layout.length());
    for (int& word : words) word = static_cast<int>(random()) >> trial % 32;
    EXPECT_EQ(layout.join(words), sumOf(layout, words));
  }
}

// Runs of zeros at the top leave the carry out of it to words far below.
TEST(WordLayout, FindsTheLow64BitsOfAnyWords) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 2000; ++trial) {
    const std::uint64_t length = 100 + random() % 200;
    const WordLayout layout(length + random() % ((WordLayout::kMostBits - 1) * length), length);
    std::vector<int> words(length);
    for (int& word : words) word = static_cast<int>(random()) >> trial % 32;
    if (trial % 3 != 0) std::fill(words.end() - static_cast<int>(random() % 90), words.end(), 0);
    ASSERT_EQ(layout.joinLow64(words), low64(sumOf(layout, words))) << trial;
  }
}

TEST(WordLayout, RefusesWhatDoesNotFit) {
  EXPECT_THROW(WordLayout(100, 0), std::invalid_argument);
  EXPECT_THROW(WordLayout(100, 101), std::invalid_argument);
  EXPECT_THROW(WordLayout(100, 3), std::invalid_argument);
  std::vector<int> words(10);
  EXPECT_THROW(static_cast<void>(WordLayout(100, 10).split(mpz_class(1) << 100, words)),
               std::invalid_argument);
}

// The hard cases are sums of exactly 1, and of 1/N less. Word `back` is the one whose phase is −1/N.
TEST(WordLayout, ThreeRoundedPhasesWrapJustAsTheTrueOnesDo) {
  constexpr std::uint64_t kExponent = 4294967291;
  std::mt19937_64 random(3);
  for (const std::uint64_t length :
       {WordLayout::kLongest, std::uint64_t{384} << 20, std::uint64_t{245} << 20}) {
    const WordLayout layout(kExponent, length);
    mpz_class back;
    mpz_invert(back.get_mpz_t(), mpz_class(double{kExponent}).get_mpz_t(),
               mpz_class(static_cast<double>(length)).get_mpz_t());
    for (int trial = 0; trial < 20000; ++trial) {
      const std::uint64_t i = random() % length;
      const std::uint64_t j = random() % length;
      const std::uint64_t k = (2 * length - i - j + trial % 2 * low64(back)) % length;
      std::uint64_t exact = 0;
      std::uint64_t rounded = 0;
      for (const std::uint64_t word : {i, j, k}) {
        exact += layout.phaseOf(word);
        rounded += layout.geometry().phases.of(static_cast<unsigned>(word));
        ASSERT_EQ(rounded >> kernels::kPhaseBits, exact / length);
      }
    }
  }
}

}  // namespace
}  // namespace culehmer::test
