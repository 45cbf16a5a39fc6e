// How much of the card's memory stage 2 takes.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.h"
#include "kinds/pminus1/stage2_plan.h"

namespace culehmer {

inline constexpr Workload kStage1Workload{.registers = 1, .triples = true};
Workload stage2Workload(std::uint64_t degree);

struct MemoryShare {
  [[nodiscard]] std::uint64_t bytesOf(const EngineOutlook& card) const;

  std::optional<std::uint64_t> limit{};  // the user's, for all tests together
  unsigned tests = 1;                    // on the card, this one among them
  bool countsOnAll = false;              // as if other programs had none of it
};

// As things are now, with no engine of this test's open. Throws as EngineSource::outlook does for stage 1.
Stage2Room stage2Room(std::uint64_t exponent, const LengthFloor& floor, const MemoryShare& share,
                      EngineSource& engines);

}  // namespace culehmer
