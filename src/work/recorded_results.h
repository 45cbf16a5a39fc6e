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
  Assignment assignment;  // as far as a result says: the exponent, the key, the type and the known factors
  bool isPrime = false;
  std::string proofMd5{};
  std::string line{};
};

// Nothing for a line that is not the result of a Lucas-Lehmer test, a PRP test or a certification.
std::optional<RecordedResult> parseResult(std::string_view line);

// Those of one exponent, or for 0 all. A missing file has none. Throws InputError.
std::vector<RecordedResult> resultsIn(const std::filesystem::path& file, std::uint64_t exponent = 0);

// Where AutoPrimeNet copies the lines of `resultsFile` that it has sent.
std::filesystem::path sentFileOf(const std::filesystem::path& resultsFile);

// What those two files hold for the exponent and the type of `assignment`, as far as they can be read.
std::vector<RecordedResult> earlierResults(const std::filesystem::path& resultsFile,
                                           const Assignment& assignment);

}  // namespace culehmer
