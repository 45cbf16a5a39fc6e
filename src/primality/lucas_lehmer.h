// The Lucas-Lehmer test, whole or in part. Each returns nothing if a stop was requested first, and throws
// if a fault persists.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.h"
#include "files/checkpoint_store.h"
#include "files/results.h"
#include "primality/finished.h"
#include "primality/supervisor.h"

namespace culehmer {

struct LlStart {
  std::uint64_t exponent = 0;  // a prime
  std::uint64_t shift = 0;     // of a new test; a resumed one has its own
};

using FinishedTest = Finished<LlResult>;

// Resumes from `store`, and saves there.
std::optional<FinishedTest> runLlTest(const LlStart& start, CheckpointStore& store, EngineSource& engines,
                                      Supervisor& supervisor);

// The first `iterations` of a test, from 1 to all of them. It touches no file.
std::optional<FinishedTrial> runLlTrial(const LlStart& start, std::uint64_t iterations, EngineSource& engines,
                                        Supervisor& supervisor);

}  // namespace culehmer
