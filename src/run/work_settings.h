// What the user has asked of a worker: which files it uses, and how it starts and reports a test.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "work/results.h"

namespace culehmer {

enum class ResultsFormat : std::uint8_t { kJson, kText };

struct WorkSettings {
  std::optional<std::uint64_t> exponent;  // of the command line; the work file is then left alone
  std::filesystem::path workFile = "worktodo.txt";
  bool waitsForWork = false;

  std::optional<std::uint64_t> shift;
  std::optional<unsigned> proofPower;  // if absent, the exponent and the disk decide
  std::filesystem::path termsFolder;   // if empty, a proof's terms lie beside the checkpoints

  std::filesystem::path resultsFile = "results.txt";
  ResultsFormat resultsFormat = ResultsFormat::kJson;
  Credit credit;
};

// The one that was asked for, or else a random one.
std::uint64_t initialShift(const WorkSettings& settings, std::uint64_t exponent);

}  // namespace culehmer
