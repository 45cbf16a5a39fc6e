#include "run/outbox/primes.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "math/numbers.h"
#include "saves/finished_saves.h"
#include "saves/peek.h"
#include "work/recorded_results.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

std::string verdictOf(const Assignment& assignment) {
  return numberName(assignment.exponent, assignment.factors) +
         (assignment.type == WorkType::kLl ? " IS PRIME" : " IS A PROBABLE PRIME");
}

}  // namespace

fs::path primeFile(const fs::path& folder, std::uint64_t exponent) {
  return folder / fmt::format("PRIME-{}.txt", exponent);
}

void writePrimeFile(const fs::path& folder, const FinishingNote& note, const Warn& warn) {
  const fs::path file = primeFile(folder, note.assignment.exponent);
  const std::string entry = fmt::format("{}\n{}\n", verdictOf(note.assignment), note.resultLine);
  try {
    const std::string earlier = readFile(file, kLargestTextFile).value_or("");
    if (!earlier.ends_with(entry)) replaceFile(file, earlier + entry);
  } catch (const std::runtime_error& error) {
    warn(error.what());
  }
}

std::vector<std::string> primeBanner(const Assignment& assignment) {
  const std::string middle = fmt::format("***   {}   ***", verdictOf(assignment));
  const std::string rule(std::min<std::size_t>(middle.size(), 100), '*');
  return {
      rule, middle, rule,
      fmt::format("The result is also written to {}. Keep this folder: others can verify it from the saves.",
                  primeFile({}, assignment.exponent).string())};
}

// CUDALucas and our version 0.1.0 leave a prime's saves with no mark. They are known by the result, and by a
// checkpoint at the very end.
bool hasFinishedTest(const fs::path& folder, const Assignment& assignment, const fs::path& resultsFile) {
  constexpr std::uint64_t kLastStretch = 1002;
  const TestFiles files{folder, assignment.exponent};
  if (fs::exists(files.finishedMark(assignment.type))) return true;
  const std::optional<SavedProgress> saved = peekCheckpoint(files, assignment.type);
  return saved && saved->iteration + kLastStretch >= files.exponent &&
         !fs::exists(files.finishedMark(assignment.type) += ".test1") &&
         std::ranges::any_of(earlierResults(resultsFile, assignment), &RecordedResult::isPrime);
}

void setAsideEarlierTest(const fs::path& folder, const Assignment& assignment, const fs::path& resultsFile,
                         const Warn& say) {
  const TestFiles files{folder, assignment.exponent};
  try {
    if (!hasFinishedTest(folder, assignment, resultsFile)) return;
    if (!fs::exists(files.finishedMark(assignment.type))) markFinished(files, assignment.type);
    setAsideFinishedTest(files, assignment.type, say);
  } catch (const std::system_error& error) {
    throw UnfitWork(fmt::format("an earlier test's saves are in the way: {}", error.what()));
  }
}

}  // namespace culehmer
