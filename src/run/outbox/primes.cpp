#include "run/outbox/primes.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "math/numbers.h"
#include "run/queue/jobs.h"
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

bool hasFinishedTest(const fs::path& folder, const Assignment& assignment, const fs::path& resultsFile) {
  return isFinished(savesOf({folder, assignment.exponent}, assignment.type),
                    std::ranges::any_of(earlierResults(resultsFile, assignment), &RecordedResult::isPrime));
}

void setAsideEarlierTest(const fs::path& folder, const Assignment& assignment, const fs::path& resultsFile,
                         const Warn& say) {
  const TestFiles files{folder, assignment.exponent};
  try {
    setAsideFinishedTest(
        savesOf(files, assignment.type),
        std::ranges::any_of(earlierResults(resultsFile, assignment), &RecordedResult::isPrime), say);
  } catch (const std::system_error& error) {
    throw UnfitWork(fmt::format("an earlier test's saves are in the way: {}", error.what()));
  }
}

}  // namespace culehmer
