// The faults after which work goes back to its last good state.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "engine/engine.h"

namespace culehmer {

// A check has failed, so the work since the last good state is lost. The message says which check.
class Setback : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class TooMuchRoundOff : public Setback {
 public:
  explicit TooMuchRoundOff(double size) : Setback("there was too much round-off"), error(size) {}

  double error;
};

// An engine's checksums have shown a wrong squaring.
class WrongSquaring : public Setback {
 public:
  explicit WrongSquaring(std::uint64_t checksumFault) : Setback("a checksum failed"), fault(checksumFault) {}

  std::uint64_t fault;  // the same if the same goes wrong again
};

// The batch's round-off, unless it is over the limit or a NaN, or a checksum failed. A word that was rounded
// the wrong way does both, and then round-off is the cause.
inline RoundOff requireSound(const BatchReport& report, double roundOffLimit) {
  if (!(report.roundOff.max <= roundOffLimit)) throw TooMuchRoundOff(report.roundOff.max);
  if (report.checksumFault != 0) throw WrongSquaring(report.checksumFault);
  return report.roundOff;
}

}  // namespace culehmer
