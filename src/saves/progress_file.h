// progress-<p>/<p>-<iteration>.ll or .prp: one line, from which AutoPrimeNet learns how a test is going. It
// looks for them where its work files are named worktodo-<worker>.txt.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "common/work_type.h"

namespace culehmer {

bool wantsProgressFiles(const std::filesystem::path& workFile);

struct ProgressNote {
  WorkType type = WorkType::kLl;
  std::uint64_t exponent = 0;
  std::uint64_t iteration = 0;  // from 1
  std::uint64_t res64 = 0;
  std::chrono::duration<double> elapsed{};
};

// It takes the place of the one before. Both throw std::system_error.
void writeProgressFile(const std::filesystem::path& folder, const ProgressNote& note);
void removeProgressFiles(const std::filesystem::path& folder, std::uint64_t exponent);

}  // namespace culehmer
