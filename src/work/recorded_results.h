// Result lines read back, ours or another program's.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "work/work_line.h"

namespace culehmer {

struct RecordedResult {
  // Whether it is the result of that very assignment, which only a key can show.
  [[nodiscard]] bool answers(const Assignment& asked) const;

  Assignment assignment;  // as far as a result says: the exponent, the key, the type and the known factors
  bool isPrime = false;
  std::string proofMd5{};
  std::string line{};
};

// Nothing for a line that is not the result of a Lucas-Lehmer test, a PRP test or a certification.
std::optional<RecordedResult> parseResult(std::string_view line);

// Those of one exponent, or for 0 all. A missing file has none. Throws InputError.
std::vector<RecordedResult> resultsIn(const std::filesystem::path& file, std::uint64_t exponent = 0);

// What the folder's results files, and those of results that were sent, hold for the exponent and the type of
// `assignment`, as far as they can be read.
std::vector<RecordedResult> earlierResults(const std::filesystem::path& resultsFile,
                                           const Assignment& assignment);

}  // namespace culehmer
