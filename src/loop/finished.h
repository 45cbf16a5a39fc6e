// What a run that reaches its end hands back.
#pragma once

#include <cstdint>

#include "common/error_counts.h"
#include "loop/meter.h"

namespace culehmer {

template <class Result>
struct Finished {
  Result result;
  Seconds elapsed{};  // earlier runs included
};

// The first iterations of a test of either kind, run without touching any file.
struct FinishedTrial {
  std::uint64_t res64 = 0;
  LoopStatistics statistics;
  ErrorCounts errors;
};

}  // namespace culehmer
