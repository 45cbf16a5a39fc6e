// What all work on an engine does about faults: count them, go back, move to a longer length, and in the end
// give up.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/background_queue.h"
#include "common/error_counts.h"
#include "engine/engine.h"
#include "primality/loop/user_link.h"

namespace culehmer {

// The last good state, as its owner has it.
struct Retreat {
  std::function<std::uint64_t()> iteration;
  std::function<void()> save = [] {};  // with the new error counts
};

class Recovery {
 public:
  // Lengths up to `longerThan` are known to give too much round-off.
  Recovery(std::uint64_t exponent, std::uint64_t longerThan, Workload workload, ErrorCounts& errors,
           EngineSource& engines, UserLink& user);

  // Returns what `attempt` does, and calls it again after each Setback or DeviceError, which must leave no
  // engine open. Throws if a fault persists.
  [[nodiscard]] bool run(const std::function<bool()>& attempt, const Retreat& retreat);

  // For use in an attempt: calls `stint`, which works on one engine, until it returns true. False if a stop
  // was requested first. Leaves `background` idle, however it ends.
  [[nodiscard]] bool runStints(const std::function<bool()>& stint, BackgroundQueue& background);

  [[nodiscard]] std::unique_ptr<Engine> openEngine(const LoopSettings& settings);
  [[nodiscard]] std::uint64_t longerThan() const { return longerThan_; }

  // Counts round-off over the limit after iteration `from`, and describes it. Once, it is the hardware's
  // slip. If the same work gave some `before`, the length is too short, and later engines have a longer one.
  std::string noteRoundOff(double error, std::optional<double> before, std::uint64_t from);

 private:
  std::string noteRoundOff(double error, std::uint64_t from);
  int goBack(const std::string& cause, const Retreat& retreat);

  std::uint64_t exponent_;
  std::uint64_t longerThan_;
  Workload workload_;
  ErrorCounts& errors_;
  EngineSource& engines_;
  UserLink& user_;
  std::optional<std::uint64_t> length_;  // of the last engine to be opened
  std::map<std::uint64_t, int> returnsTo_;
  std::map<std::uint64_t, double> roundOffAfter_;  // at the present length
};

}  // namespace culehmer
