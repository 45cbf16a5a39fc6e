#include "app/ui/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "app/options/values.h"

namespace culehmer {
namespace {

// The neighbour of `value` in 1, 2, 5, 10, 20, ...
std::uint64_t stepped(std::uint64_t value, bool up) {
  std::uint64_t below = 1;
  for (std::uint64_t decade = 1; decade <= kLongestInterval; decade *= 10) {
    for (const std::uint64_t rung : {decade, 2 * decade, 5 * decade}) {
      if (up ? rung > value : rung >= value) return up ? rung : below;
      below = rung;
    }
  }
  return below;
}

std::uint64_t steppedPoliteInterval(std::uint64_t value, bool up) {
  if (up && value >= 100) return 1;
  return !up && value == 1 ? 100 : stepped(value, up);
}

double steppedRoundOffLimit(double limit, bool up) {
  return std::clamp(std::round(100 * limit) + (up ? 1 : -1), 20.0, 47.0) / 100;
}

const char* onOrOff(bool on) { return on ? "on" : "off"; }

// The line of `z` for a key, in lower case.
std::string describe(char key, const Settings& settings) {
  const LoopSettings& loopSettings = settings.loopSettings;
  switch (key) {
    case 'p': return fmt::format("p    polite: {}", onOrOff(loopSettings.polite));
    case 'o': return fmt::format("O o  polite interval: {} iterations", loopSettings.politeIterations);
    case 's': return fmt::format("s    keep all checkpoints: {}", onOrOff(loopSettings.keepAllCheckpoints));
    case 'y': return fmt::format("Y y  report interval: {} iterations", loopSettings.reportIterations);
    case 'i': return fmt::format("I i  round-off limit: {:.2f}", loopSettings.roundOffLimit);
    case 'r': return fmt::format("R r  error reset: {}%", settings.errorReset);
    case 'f': return fmt::format("F f  FFT length: {} above the chosen one", loopSettings.extraLengths);
    case 'n': return "n    restart the estimate of the time left";
    case 'm': return "m    read the output format again";
    case 't':
      return loopSettings.checkpointIterations
                 ? fmt::format("T t  checkpoint interval: {} iterations", *loopSettings.checkpointIterations)
                 : fmt::format("T t  checkpoint interval: {:.0f} minutes",
                               loopSettings.checkpointTime.count() / 60);
    default: return {};
  }
}

std::string describeAll(const Settings& settings) {
  std::string list = "keys and settings (upper case raises, lower case lowers):";
  for (const char key : std::string_view("postyirfnm")) list += "\n    " + describe(key, settings);
  return list + "\n    space  pause every worker in this folder, or go on";
}

void stepCheckpointInterval(LoopSettings& loopSettings, bool up) {
  if (loopSettings.checkpointIterations) {
    loopSettings.checkpointIterations = stepped(*loopSettings.checkpointIterations, up);
  } else {
    const auto minutes = static_cast<std::uint64_t>(loopSettings.checkpointTime.count() / 60);
    loopSettings.checkpointTime = std::chrono::minutes(stepped(minutes, up));
  }
}

void change(char key, bool up, Settings& settings) {
  LoopSettings& loopSettings = settings.loopSettings;
  switch (key) {
    case 'p': loopSettings.polite = !loopSettings.polite; break;
    case 's': loopSettings.keepAllCheckpoints = !loopSettings.keepAllCheckpoints; break;
    case 'o': loopSettings.politeIterations = steppedPoliteInterval(loopSettings.politeIterations, up); break;
    case 'y': loopSettings.reportIterations = stepped(loopSettings.reportIterations, up); break;
    case 't': stepCheckpointInterval(loopSettings, up); break;
    case 'i': loopSettings.roundOffLimit = steppedRoundOffLimit(loopSettings.roundOffLimit, up); break;
    case 'f':
      loopSettings.extraLengths =
          up ? loopSettings.extraLengths + 1 : std::max(loopSettings.extraLengths, 1U) - 1;
      break;
    case 'r':
      settings.errorReset = up ? std::min<std::uint64_t>(settings.errorReset + 5, 100)
                               : std::max<std::uint64_t>(settings.errorReset, 5) - 5;
      break;
    default: break;
  }
}

}  // namespace

std::string pressKey(char key, Settings& settings) {
  const bool up = key >= 'A' && key <= 'Z';
  const char lower = up ? static_cast<char>(key - 'A' + 'a') : key;
  if (lower == 'z') return describeAll(settings);
  if (std::string_view("bwexuq").find(lower) != std::string_view::npos) {
    return fmt::format("{} changes a setting of CUDALucas that has no effect here", key);
  }
  change(lower, up, settings);
  return describe(lower, settings);
}

}  // namespace culehmer
