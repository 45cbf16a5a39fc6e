// What the user has asked of a worker: which files it uses, and how it starts and reports a test.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "kinds/kind.h"
#include "work/results.h"

namespace culehmer {

struct WorkSettings : KindSettings {
  Kinds kinds = builtInKinds();
  std::optional<std::uint64_t> exponent;  // of the command line; the work file is then left alone
  std::filesystem::path workFile = "worktodo.txt";
  bool waitsForWork = false;

  std::filesystem::path resultsFile = "results.txt";
  Credit credit;
};

}  // namespace culehmer
