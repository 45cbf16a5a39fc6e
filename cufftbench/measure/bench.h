// -cufftbench and -threadbench: measure a range of lengths and keep the outcome.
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

// All in the range that run on the card, by length. Both throw InputError if there are none.
std::vector<Transform> transformsIn(const BenchRange& range, const Families& families,
                                    const gpu::DeviceInfo& card);
std::vector<Transform> variantsIn(const BenchRange& range, const Families& families,
                                  const gpu::DeviceInfo& card);

// Those that have more than the usual variant.
Families withVariants(Families families);

struct BenchWatcher {
  std::function<void(const Measurement&, double shareDone)> measured;
  Warn warn;
  std::function<bool()> stopWanted;
};

struct BenchOutcome {
  BenchReport report;   // has only the fastest variant of each engine and length
  bool failed = false;  // some arithmetic was wrong, or the card was lost
  std::vector<Transform> wrong{};
};

// Whatever cuts it short, it returns what it has measured.
BenchOutcome runBench(const std::shared_ptr<gpu::Device>& device, std::span<const Transform> transforms,
                      int passes, const BenchWatcher& watcher);

}  // namespace culehmer
