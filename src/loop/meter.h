// The times and the round-off of a test, for its progress lines and its summary.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "engine/engine.h"
#include "loop/stopwatch.h"
#include "loop/user_link.h"

namespace culehmer {

// How the engine did, over the batches that were kept.
struct LoopStatistics {
  std::string engine;
  std::uint64_t length = 0;
  bool checksums = false;  // whether the engine ran them
  RoundOff roundOff;
  Seconds perIteration{};  // once the engine had warmed up, and with everything that lies between batches
};

class Meter {
 public:
  // `work` is as earlier runs left it.
  explicit Meter(Progress work, Stopwatch::Now now = Clock::now)
      : progress_(std::move(work)), stopwatch_(std::move(now)) {}

  // A newly opened engine goes on from `iteration`.
  void start(const Engine& engine, std::uint64_t iteration);

  // A batch has brought it to `iteration`.
  void record(std::uint64_t iteration, const RoundOff& roundOff);

  // All but the shift, the residue and the errors.
  [[nodiscard]] Progress progress() const;
  void noteReport();

  [[nodiscard]] const LoopStatistics& statistics() const { return statistics_; }
  [[nodiscard]] Seconds elapsed() const { return progress_.elapsed + stopwatch_.read(); }

 private:
  Progress progress_;  // but for the times of this run
  Stopwatch stopwatch_;
  LoopStatistics statistics_;

  std::uint64_t firstIteration_ = 0;
  std::uint64_t warmIteration_ = 0;
  Seconds warmTime_{};
  Seconds lastReport_{};
};

}  // namespace culehmer
