// The Lucas-Lehmer test, whole or in part. Each throws as TestLoop does.
#pragma once

#include <cstdint>

#include "kinds/ll/ll_checkpoint.h"
#include "loop/test_loop.h"
#include "math/outcomes.h"

namespace culehmer {

struct LlStart {
  std::uint64_t exponent = 0;  // a prime
  std::uint64_t shift = 0;     // of a new test; a resumed one has its own
};

constexpr Workload llWorkload(bool checksums) { return {.checksums = checksums}; }

// Resumes from `store`, and saves there.
LlResult runLlTest(const LlStart& start, LlStore& store, EngineSource& engines, UserLink& user);

// The first `iterations` of a test, from 1 to all of them. It touches no file.
FinishedTrial runLlTrial(const LlStart& start, std::uint64_t iterations, EngineSource& engines,
                         UserLink& user);

}  // namespace culehmer
