// How many iterations to ask of an engine at once.
#pragma once

#include <algorithm>
#include <cstdint>

#include "loop/setback.h"
#include "loop/user_link.h"

namespace culehmer {

// A batch is long enough that the gap after it costs nothing, and short enough for a prompt stop.
class BatchSizer {
 public:
  static constexpr Seconds kTarget{0.4};

  // The first batches, 1 + 2 + ... + 32, only double: an exact engine flies through the first terms of a
  // test, which are short, and that says nothing of its speed.
  static constexpr std::uint64_t kWarmUpIterations = 63;

  [[nodiscard]] std::uint64_t size() const { return size_; }

  // Times a `batch` of so many iterations, and holds it to `requireSound`.
  template <class Batch>
  RoundOff run(std::uint64_t iterations, const LoopSettings& settings, const Batch& batch) {
    const auto began = Clock::now();
    const RoundOff roundOff = requireSound(batch(), settings.roundOffLimit);
    record(iterations, Clock::now() - began);
    return roundOff;
  }

  void record(std::uint64_t iterations, Seconds took) {
    // A batch that a report cut short is mostly overhead.
    if (iterations < size_ && took < kTarget) return;
    const std::uint64_t growth = size_ < 32 ? 2 : 16;
    const double fitting = static_cast<double>(iterations) * (kTarget / std::max(took, Seconds(1e-9)));
    size_ = static_cast<std::uint64_t>(std::clamp(fitting, 1.0, static_cast<double>(size_ * growth)));
  }

 private:
  std::uint64_t size_ = 1;
};

}  // namespace culehmer
