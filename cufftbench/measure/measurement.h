// Times one choice on real Lucas-Lehmer iterations, and measures its round-off.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>

#include "cufftbench/choice/rating.h"

namespace culehmer {

struct Measurement {
  Rating rating;      // its time is the median of the passes
  double spread = 0;  // half the range of the passes' times, as a share of the median
  std::uint64_t exponent = 0;
  std::uint64_t res64 = 0;  // after the warm-up
  RoundOff roundOff;
};

// The engine's arithmetic was wrong, so its time means nothing.
class WrongResult : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A length is measured with this exponent and the same data by every engine, build and card, so that reports
// can be compared. Changing either needs a new report format.
std::uint64_t benchExponent(std::uint64_t length);

// About 10 ms on the fastest cards, and a whole number of the engines' recorded runs.
std::uint64_t passIterations(std::uint64_t length);

// Throws WrongResult.
Measurement measure(const std::shared_ptr<gpu::Device>& device, const EngineChoice& choice, int passes);

// The same at any exponent that the length holds, and with checksums if the workload has them.
Measurement measureAt(std::uint64_t exponent, Workload workload, const std::shared_ptr<gpu::Device>& device,
                      const EngineChoice& choice, int passes);

}  // namespace culehmer
