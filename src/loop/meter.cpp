#include "loop/meter.h"

#include "loop/batch_sizer.h"

namespace culehmer {

void Meter::start(const Engine& engine, std::uint64_t iteration) {
  progress_.engine = statistics_.engine = engine.name();
  progress_.length = statistics_.length = engine.length();
  statistics_.checksums = engine.hasChecksums();
  progress_.iteration = firstIteration_ = warmIteration_ = iteration;
  warmTime_ = stopwatch_.read();
  noteReport();
}

void Meter::record(std::uint64_t iteration, const RoundOff& roundOff) {
  progress_.iteration = iteration;
  progress_.roundOff += roundOff;
  statistics_.roundOff += roundOff;
  statistics_.perIteration = (stopwatch_.read() - warmTime_) / (iteration - warmIteration_);
  // A very short run keeps at least half of its iterations for the timing.
  const std::uint64_t done = iteration - firstIteration_;
  if (done <= BatchSizer::kWarmUpIterations && done <= progress_.lastIteration - iteration) {
    warmIteration_ = iteration;
    warmTime_ = stopwatch_.read();
  }
}

Progress Meter::progress() const {
  Progress now = progress_;
  now.interval = stopwatch_.read() - lastReport_;
  now.elapsed = elapsed();
  return now;
}

void Meter::noteReport() {
  progress_.roundOff = {};
  lastReport_ = stopwatch_.read();
}

}  // namespace culehmer
