// What each kind of test finds, and how it went, earlier runs included.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>
#include <vector>

#include "common/clock_time.h"
#include "common/error_counts.h"

namespace culehmer {

struct HowItRan {
  std::uint64_t length = 0;  // in words; 0 for an exact engine
  ErrorCounts errors{};
  Seconds elapsed{};
};

struct LlResult {
  std::uint64_t exponent = 0;
  bool isPrime = false;
  std::uint64_t res64 = 0;
  std::uint64_t shift = 0;  // after the last iteration
  HowItRan ran{};
};

struct ProofReceipt {
  unsigned power = 0;  // 0 if there is no proof
  std::string md5{};   // of the file, in hexadecimal
};

struct PrpResult {
  std::uint64_t exponent = 0;
  std::vector<std::string> factors{};
  bool isPrime = false;  // probably, and what the factors leave
  mpz_class residue{};   // 3^(M − 1) modulo M
  HowItRan ran{};
  ProofReceipt proof{};
};

}  // namespace culehmer
