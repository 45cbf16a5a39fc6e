// What each kind of work keeps on its engine. The tests' engines hold every job to its word.
#pragma once

#include <algorithm>

#include "engine/engine.h"

namespace culehmer {

constexpr Workload llWorkload(bool checksums) { return {.checksums = checksums}; }

// The Gerbicz-Li check takes four registers, and so does verifying a proof. Building one takes more, which a
// test asks for from its start, so that it does not run for weeks only to find no room.
constexpr Workload prpWorkload(unsigned proofPower) {
  return {.registers = std::max(4U, proofPower + 1), .multiplies = true};
}

}  // namespace culehmer
