// -cufftbench: measures a range of lengths.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/warn.h"
#include "cufftbench/report/report.h"

namespace culehmer {

struct BenchRange {
  std::uint64_t shortest = 0, longest = 0;  // in words
  int passes = 1;
};

// All in the range that run on the card, by length. Throws InputError if there are none.
std::vector<EngineChoice> choicesIn(const BenchRange& range, const Families& families,
                                    const gpu::DeviceInfo& card);

// Compiles for the next few at once, to use all the cores but stay quick to stop. Returns how many are then
// ready.
std::size_t prepareSome(gpu::Device& device, std::span<const EngineChoice> choices, Workload workload = {});

struct BenchWatcher {
  std::function<void(const Measurement&, double shareDone)> measured;
  Warn warn;
  std::function<bool()> stopWanted;
};

struct BenchOutcome {
  BenchReport report;
  bool failed = false;  // some arithmetic was wrong, or the card was lost
  std::vector<EngineChoice> wrong{};
};

// Whatever cuts it short, it returns what it has measured.
BenchOutcome runBench(const std::shared_ptr<gpu::Device>& device, std::span<const EngineChoice> choices,
                      int passes, const BenchWatcher& watcher);

}  // namespace culehmer
