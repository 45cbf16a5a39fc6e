#pragma once

#include <stdexcept>

#include "engine/round_off.h"

namespace culehmer {

// A check has failed, so the work since the last good state is lost. The message says which check.
class Setback : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Round-off over the limit, in work that cannot be undone on the spot.
class TooMuchRoundOff : public Setback {
 public:
  explicit TooMuchRoundOff(double size) : Setback("there was too much round-off"), error(size) {}

  double error;
};

// False for a NaN too.
inline bool isWithin(const RoundOff& roundOff, double limit) { return roundOff.max <= limit; }

inline RoundOff requireWithin(const RoundOff& roundOff, double limit) {
  if (!isWithin(roundOff, limit)) throw TooMuchRoundOff(roundOff.max);
  return roundOff;
}

}  // namespace culehmer
