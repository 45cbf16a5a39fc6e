// Which numbers stage 2 has covered, and the quickest way to cover the rest in the memory that there is
// (docs/internals/pminus1.md). Nothing here needs arithmetic on residues.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "kinds/pminus1/bounds.h"

namespace culehmer {

// A prime is covered once a multiple of it is. So a stretch from B2/q to B2 stands for all before it, if no
// stride that went over it has the prime q in it.
struct Coverage {
  static Coverage afterStage1(std::uint64_t b1) { return {.whole = b1, .from = b1, .to = b1}; }

  // The stretch now ends here.
  void extendTo(std::uint64_t end);

  std::uint64_t whole = 0;  // every prime up to here is covered
  std::uint64_t from = 0;   // and so is each number in (from, to] that is prime to all the strides,
  std::uint64_t to = 0;
  std::uint64_t multiplier = 0;  // whose primes are under this one, q

  bool operator==(const Coverage&) const = default;
};

// What the card offers to a polynomial of some degree. A higher one needs a longer length for its round-off.
struct Stage2Offer {
  std::uint64_t spectra = 0;    // that fit
  std::uint64_t mostTerms = 0;  // of one convolution
  double productCost = 0;       // both in squarings of stage 1, and otherwise as in EngineOutlook
  double convolutionCost = 0;
};

// By degree, for each of those that a plan may have.
using Stage2Room = std::map<std::uint64_t, Stage2Offer>;
Stage2Room roomWith(const std::function<Stage2Offer(std::uint64_t degree)>& offerFor);

// The value v(m) covers the numbers within D/2 of mD that are prime to the stride D.
struct Stage2Plan {
  // Besides the polynomial's and the terms'.
  static constexpr std::uint64_t kSpareSpectra = 4;

  [[nodiscard]] std::uint64_t terms() const { return 2 * degree + sweep; }
  [[nodiscard]] std::uint64_t spectra() const { return degree + 1 + terms() + kSpareSpectra; }
  [[nodiscard]] double cost() const { return setUpCost + valuesCost; }

  // Once so many of its values are in the product.
  [[nodiscard]] Coverage coverageAfter(std::uint64_t done) const;

  Coverage start;
  std::uint64_t stride = 0;  // D
  std::uint64_t degree = 0;  // n, which is φ(D)/2
  std::uint64_t first = 0;   // m, which is n or more
  std::uint64_t values = 0;
  std::uint64_t sweep = 0;  // W, the values of one convolution
  double setUpCost = 0;     // both in squarings
  double valuesCost = 0;
};

// For a coverage that is not yet whole up to B2. Nothing if there is too little room.
std::optional<Stage2Plan> planStage2(const Coverage& covered, Bounds bounds, const Stage2Room& room);

// The j below D/2 that are prime to D, in rising order.
std::vector<std::uint64_t> offsetsOf(std::uint64_t stride);

}  // namespace culehmer
