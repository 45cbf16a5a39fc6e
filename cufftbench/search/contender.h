// One plan on the card, running what users run: Lucas-Lehmer with its checksums, near the length's limit.
#pragma once

#include <gmpxx.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "cufftbench/measure/measurement.h"

namespace culehmer {

using ReadClock = std::function<std::chrono::steady_clock::time_point()>;

// A little under a length's limit, so that a plan that rounds worse can still show by how much.
inline std::uint64_t justUnder(std::uint64_t limit, std::uint64_t length) { return limit - length / 16; }

// A full-size value, and what GMP makes of it in a few iterations.
struct KnownSteps {
  static constexpr std::uint64_t kCount = 2;

  explicit KnownSteps(std::uint64_t p);

  std::uint64_t exponent;
  mpz_class start, end;
};

// Its round-off passed the limit.
class TooShort : public WrongResult {
 public:
  TooShort() : WrongResult("its round-off is too large") {}
};

// Whatever finds its arithmetic wrong throws WrongResult.
class Contender {
 public:
  static constexpr Workload kWorkload{.checksums = true};

  Contender(const std::shared_ptr<gpu::Device>& device, const EngineChoice& choice, const KnownSteps& known,
            ReadClock now);

  // The seconds that one more pass of iterations takes. All plans of a length run as many.
  [[nodiscard]] double timePass();

  // Over every pass so far.
  [[nodiscard]] const RoundOff& roundOff() const { return roundOff_; }

 private:
  void run(std::uint64_t iterations);

  std::unique_ptr<Engine> engine_;
  ReadClock now_;
  RoundOff roundOff_;
};

// The challenger's time over the holder's, and how sure that is. They take turns, so that a drift in the
// card's clock strikes both alike, until the noise is well under `margin` or the challenger has plainly lost.
struct TimeRatio {
  double value = 1;
  double standardError = 0;
};

TimeRatio timeAgainst(Contender& challenger, Contender& holder, double margin);

}  // namespace culehmer
