// Starts a worker process for each card, and starts it again when it has lost its card.
//
// A worker is a process because a card that fails leaves the driver unusable, or stuck, for all the threads
// of its process. The workers share the queue as any processes in one folder do.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/warn.h"
#include "platform/child_process.h"

namespace culehmer {

// Before each new start. One more loss than there are pauses, and the card is given up.
inline constexpr std::array kRestartPauses{std::chrono::seconds(2), std::chrono::seconds(10),
                                           std::chrono::seconds(60), std::chrono::seconds(300),
                                           std::chrono::seconds(900)};

// After a worker has lasted this long, its earlier losses no longer count.
inline constexpr std::chrono::minutes kSoundRun{30};

// From so many losses in a row on, a worker does without graphs, overlap and clusters. Other projects have
// seen graphs hang some cards.
inline constexpr std::size_t kLossesBeforePlainLaunches = 2;

struct WorkerToLaunch {
  std::string name;  // as in "the worker on card 1"
  std::function<std::unique_ptr<platform::ChildProcess>(std::size_t lossesInARow)> start;
  bool hasLostCard = false;  // just now, so it begins with a pause
  Warn onGivenUp = [](const std::string& /*why*/) {};
};

// The world around the launcher. Tests have one in which no time passes.
struct LauncherHost {
  Warn warn;
  std::function<bool()> stopRequested;
  std::function<std::chrono::steady_clock::time_point()> now;
  std::function<void(std::chrono::milliseconds)> sleep;
};

// Returns the exit status when all have ended. Where they share a queue, those that had run out of work are
// started again for the test that another has dropped.
int launch(std::span<const WorkerToLaunch> workers, bool shareQueue, const LauncherHost& host);

}  // namespace culehmer
