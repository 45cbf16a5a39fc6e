// An engine and its place in the Lucas-Lehmer sequence, moved on one batch at a time.
#pragma once

#include <cstdint>
#include <future>
#include <memory>

#include "engine/engine.h"
#include "math/lucas_sequence.h"
#include "math/mersenne.h"
#include "primality/loop/batch_sizer.h"

namespace culehmer {

class LlStepper {
 public:
  LlStepper(std::unique_ptr<Engine> engine, const LlTerm& from);

  [[nodiscard]] const Engine& engine() const { return *engine_; }
  [[nodiscard]] std::uint64_t iteration() const { return iteration_; }

  // Runs one batch, to `until` at the furthest. A batch with more round-off than `limit` is undone.
  [[nodiscard]] RoundOff advance(std::uint64_t until, double limit);

  // The present term. The work of fetching it falls to the thread that calls `get`.
  [[nodiscard]] std::future<LlTerm> read();

 private:
  std::unique_ptr<Engine> engine_;
  Mersenne ring_;
  std::uint64_t iteration_;
  std::uint64_t shift_;
  BatchSizer batches_;
};

}  // namespace culehmer
