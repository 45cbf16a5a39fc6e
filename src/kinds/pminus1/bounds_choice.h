// The bounds that suit a card. Costs are in squarings, of which a test takes p. The GCDs cost the card
// nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "kinds/pminus1/bounds.h"
#include "kinds/pminus1/stage2_plan.h"

namespace culehmer {

struct Stakes {
  std::uint64_t exponent = 0;
  double trialBits = 0;
  double testsSaved = 0;  // by a factor
};

// Those that are expected to save the most time. Nothing if all cost more than they save.
std::optional<Bounds> mostProfitableBounds(const Stakes& stakes, const Stage2Room& room);

// Once stage 1 is done. B1 itself if no stage 2 pays.
std::uint64_t mostProfitableB2(const Stakes& stakes, std::uint64_t b1, const Stage2Room& room);

// Whoever names one bound has said what a factor is worth. These give the other, at which both stages take
// about as long, as they do at the most profitable bounds.
std::uint64_t matchingB2(std::uint64_t b1, const Stage2Room& room);
std::uint64_t matchingB1(std::uint64_t b2, const Stage2Room& room);

// Infinite if there is too little room.
double stage2Cost(Bounds bounds, const Stage2Room& room);

}  // namespace culehmer
