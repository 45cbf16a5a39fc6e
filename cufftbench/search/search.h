// Finds the fastest plan for a length on the card at hand: -threadbench, and a card's first long test.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "cufftbench/measure/bench.h"
#include "cufftbench/search/contender.h"

namespace culehmer {

struct SearchStep {
  std::string variant;
  double overUsual = 1;  // its time, over that of the built-in plan
  bool isBest = false;
  double shareDone = 0;  // of the plans that are known so far
};

struct SearchSettings {
  int passes = 1;  // for the measurement that is kept
  std::chrono::duration<double> timeLimit = std::chrono::duration<double>::max();
  std::function<void(const SearchStep&)> tried = [](const SearchStep& /*step*/) {};
  Warn warn;
  std::function<bool()> stopWanted;
  ReadClock now = std::chrono::steady_clock::now;
};

struct SearchOutcome {
  // Its variant is never the usual one, even if that won, so that the tuning file shows what has been
  // searched.
  std::optional<Measurement> best;
  double overUsual = 1;
  bool failed = false;  // some arithmetic was wrong, or the card was lost
};

// Goes from the built-in plan to a faster one that is one change away, until there is none. Whatever cuts it
// short, it returns the best so far. A plan that rounds worse than the built-in one gets a lower largest
// exponent.
SearchOutcome searchPlans(const std::shared_ptr<gpu::Device>& device, const Rating& builtIn,
                          const SearchSettings& settings);

// What a test may spend on a search that nobody asked for; 0 if that would be too little to find anything.
std::chrono::duration<double> timeToSearch(std::chrono::duration<double> wholeTest);

}  // namespace culehmer
