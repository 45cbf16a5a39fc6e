// The plans that have failed on one card, in this run and in earlier ones.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "common/warn.h"
#include "cufftbench/choice/engine_choice.h"

namespace culehmer {

// "<card> failed.txt" has a line for each. It counts only for that very card, driver, NVRTC and release,
// since a change to any of them may be the cure. Any thread may use it.
class FailedPlans {
 public:
  // An empty `folder` is the current one. `notify` is told if the file has any that count.
  FailedPlans(const std::filesystem::path& folder, const gpu::DeviceInfo& card, const Warn& notify);

  // For this run only.
  void add(const EngineChoice& choice);

  // For later runs too. A failure to write is only told to `notify`.
  void keep(std::span<const EngineChoice> choices, const Warn& notify) const;

  // `choice`, or else the usual plan at its length; nothing if both have failed.
  [[nodiscard]] std::optional<EngineChoice> soundFormOf(const EngineChoice& choice) const;

  // The first that `best` gives, above a rising floor, which has a sound form.
  using Best = std::function<std::optional<EngineChoice>(const LengthFloor&)>;
  [[nodiscard]] std::optional<EngineChoice> firstSound(const Best& best, LengthFloor floor) const;

 private:
  [[nodiscard]] std::string lineFor(const EngineChoice& choice) const;

  std::filesystem::path file_;
  std::string ending_;  // of each line that counts
  mutable std::mutex mutex_;
  std::set<std::string> lines_;
};

}  // namespace culehmer
