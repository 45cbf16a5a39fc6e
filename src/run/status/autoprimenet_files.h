// What AutoPrimeNet looks for beside a numbered work file, under the names that PRPLL would give it. A
// failure to write any of it never stops a test.
#pragma once

#include <ctime>
#include <filesystem>

#include "run/work_settings.h"

namespace culehmer {

bool isForAutoPrimeNet(const WorkSettings& settings);

// It raises its alarm when this log has not changed for an hour, and attaches it to its mail for a prime.
// Empty unless the work is for it.
std::filesystem::path logWatchedFor(const WorkSettings& settings);

// Those of one running test. The two calls may come from different threads.
class AutoPrimeNetFiles {
 public:
  AutoPrimeNetFiles(const Kind& kind, std::filesystem::path log, Warn warn);

  // Now and then it puts one line in progress-<p>/<p>-<iteration>.<type>.
  void report(const Progress& progress);

  // Now and then it touches the log, if there has been progress, since the lines there may be hours apart.
  void showLifeAsOf(std::time_t lastProgress);

 private:
  const KindTraits& kind_;
  std::filesystem::path log_;
  WarnOnce warn_;
  Clock::time_point reportIsDue_ = Clock::now();
  std::time_t lifeShown_ = 0;
};

// Copies a prime's newest checkpoint to where that mail takes its attachment from.
void offerSaveOfPrime(const Kind& kind, const TestFiles& files, const Warn& warn);

// Throws std::system_error.
void removeProgressFiles(const TestFiles& files);

}  // namespace culehmer
