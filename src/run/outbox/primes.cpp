#include "run/outbox/primes.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "common/io/disk.h"
#include "math/numbers.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

std::string verdictOf(const Assignment& assignment, const Kind& kind) {
  return numberName(assignment.exponent, assignment.factors) +
         (kind.traits().finds == Finds::kPrimes ? " IS PRIME" : " IS A PROBABLE PRIME");
}

fs::path primeFile(const fs::path& folder, std::uint64_t exponent) {
  return folder / fmt::format("PRIME-{}.txt", exponent);
}

}  // namespace

void writePrimeFile(const fs::path& folder, const FinishingNote& note, const Kind& kind, const Warn& warn) {
  const fs::path file = primeFile(folder, note.assignment.exponent);
  const std::string entry = fmt::format("{}\n{}\n", verdictOf(note.assignment, kind), note.resultLine);
  try {
    const std::string earlier = readFile(file, kLargestTextFile).value_or("");
    if (!earlier.ends_with(entry)) replaceFile(file, earlier + entry);
  } catch (const std::runtime_error& error) {
    warn(error.what());
  }
}

void announceIfPrime(const FinishingNote& note, const Kinds& kinds, const Warn& say) {
  if (!note.isPrime) return;
  const std::string middle =
      fmt::format("***   {}   ***", verdictOf(note.assignment, kindNamed(kinds, note.assignment.worktype)));
  const std::string rule(std::min<std::size_t>(middle.size(), 100), '*');
  for (const std::string& line : {rule, middle, rule}) say(line);
  say(fmt::format("The result is also written to {}. Keep this folder: others can verify it from the saves.",
                  primeFile({}, note.assignment.exponent).string()));
}

}  // namespace culehmer
