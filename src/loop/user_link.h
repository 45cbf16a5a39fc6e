// All that a running test knows of the outside world: what the user wants, and where to say how it is going.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "common/error_counts.h"
#include "common/errors.h"
#include "common/patience.h"
#include "common/warn.h"
#include "engine/round_off.h"

namespace culehmer {

// The settings that may change while a test runs.
struct LoopSettings {
  std::uint64_t reportIterations = 10'000;
  std::uint64_t interimIterations = 1'000'000;          // between the residues that stay in the log
  std::optional<std::uint64_t> checkpointIterations{};  // if absent, `checkpointTime` rules
  Seconds checkpointTime = std::chrono::minutes(5);
  std::optional<Seconds> jacobiTime{};  // if absent, as often as takes little of a CPU core
  Seconds busyCardPause{2};             // the wait before a busy card is tried again
  double roundOffLimit = kRoundOffLimit;
  bool checksums = true;  // for Lucas-Lehmer
  bool polite = false;    // let the card run dry after every `politeIterations`
  std::uint64_t politeIterations = 50;
  bool keepAllCheckpoints = false;
  std::filesystem::path saveFolder = "savefiles";
  unsigned extraLengths = 0;  // how many lengths above the chosen one to work at

  // The first iteration after `now` at which these settings end a batch.
  [[nodiscard]] std::uint64_t nextPause(std::uint64_t now) const;

  // The largest number, where saves go by time.
  [[nodiscard]] std::uint64_t nextSave(std::uint64_t now) const;

  [[nodiscard]] bool isSaveDue(std::uint64_t now, Seconds sinceLastSave) const;
};

struct Progress {
  std::uint64_t exponent = 0;
  std::uint64_t iteration = 0;
  std::uint64_t lastIteration = 0;
  std::uint64_t shift = 0;
  std::uint64_t res64 = 0;
  std::string engine{};
  std::uint64_t length = 0;
  RoundOff roundOff{};                // since the report before; `products` counts the iterations
  Seconds interval{};                 // since the report before
  Seconds elapsed{};                  // since the first iteration, in this run and earlier ones
  ErrorCounts errors{};               // in this run and earlier ones
  unsigned stage = 0;                 // of work that has several
  std::uint64_t iterationsAfter = 0;  // of the stages that are still to come
};

// A test calls these from two threads.
class UserLink {
 public:
  UserLink() = default;
  UserLink(const UserLink&) = delete;
  UserLink& operator=(const UserLink&) = delete;
  virtual ~UserLink() = default;

  // Both are asked between batches, so a few times a second.
  [[nodiscard]] virtual bool stopRequested() = 0;
  [[nodiscard]] virtual LoopSettings loopSettings() = 0;

  void heedStop() {
    if (stopRequested()) throw Interrupted();
  }

  // An engine has been opened, and goes on from here.
  virtual void started(const Progress& progress) = 0;
  virtual void report(const Progress& progress) = 0;
  virtual void say(const std::string& line) = 0;
  virtual void warn(const std::string& line) = 0;

  // After each batch, with no shift, residue or errors. The card waits for it.
  virtual void advanced(const Progress& /*progress*/) {}

  // A warning that a check has failed, and that work is done again.
  virtual void fault(const std::string& line) { warn(line); }

  // Returns false, and soon, if a stop is requested meanwhile.
  virtual bool sleep(Seconds time) {
    return sleepUnless([this] { return stopRequested(); }, time);
  }

  [[nodiscard]] Patience patience(Seconds limit) {
    return {limit, [this](Seconds pause) { return sleep(pause); }};
  }
  [[nodiscard]] Warn warner() {
    return [this](const std::string& line) { warn(line); };
  }
};

}  // namespace culehmer
