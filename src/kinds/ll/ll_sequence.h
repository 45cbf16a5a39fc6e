// An engine and its place in the Lucas-Lehmer sequence, moved on one batch at a time.
#pragma once

#include <cstdint>
#include <future>
#include <memory>

#include "engine/engine.h"
#include "loop/batch_sizer.h"
#include "math/term_seal.h"

namespace culehmer {

// Any call may throw Setback or ChecksumFailure, after which the sequence is of no more use.
class LlSequence {
 public:
  LlSequence(std::unique_ptr<Engine> engine, const LlTerm& from);

  [[nodiscard]] const Place& place() const { return place_; }

  // Runs one batch, to `until` at the furthest.
  RoundOff advance(std::uint64_t until, double roundOffLimit);

  // The present term, sealed. The work of fetching it falls to the thread that calls `get`.
  [[nodiscard]] std::future<LlTerm> read();

 private:
  std::unique_ptr<Engine> engine_;
  Place place_;
  BatchSizer batches_;
};

}  // namespace culehmer
