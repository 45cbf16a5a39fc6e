#include "loop/meter.h"

#include "loop/batch_sizer.h"

namespace culehmer {

Meter::Meter(std::uint64_t exponent, std::uint64_t lastIteration, Seconds elapsedBefore, Stopwatch::Now now)
    : exponent_(exponent),
      lastIteration_(lastIteration),
      elapsedBefore_(elapsedBefore),
      stopwatch_(std::move(now)) {}

void Meter::start(const Engine& engine, std::uint64_t iteration) {
  statistics_.engine = engine.name();
  statistics_.length = engine.length();
  statistics_.checksums = engine.hasChecksums();
  firstIteration_ = iteration_ = warmIteration_ = iteration;
  warmTime_ = stopwatch_.read();
  noteReport();
}

void Meter::record(std::uint64_t iteration, const RoundOff& roundOff) {
  iteration_ = iteration;
  unreported_ += roundOff;
  statistics_.roundOff += roundOff;
  statistics_.perIteration = (stopwatch_.read() - warmTime_) / (iteration - warmIteration_);
  // A very short run keeps at least half of its iterations for the timing.
  const std::uint64_t done = iteration - firstIteration_;
  if (done <= BatchSizer::kWarmUpIterations && done <= lastIteration_ - iteration) {
    warmIteration_ = iteration;
    warmTime_ = stopwatch_.read();
  }
}

Progress Meter::progress() const {
  return {.exponent = exponent_,
          .iteration = iteration_,
          .lastIteration = lastIteration_,
          .engine = statistics_.engine,
          .length = statistics_.length,
          .roundOff = unreported_,
          .interval = stopwatch_.read() - lastReport_,
          .elapsed = elapsed()};
}

void Meter::noteReport() {
  unreported_ = {};
  lastReport_ = stopwatch_.read();
}

}  // namespace culehmer
