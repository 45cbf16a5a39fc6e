// M<p>.running: how a running test is going, for the display, --status and --health. It means something only
// while the exponent is claimed, so it is written with no care for a kill or a power cut, and a failure to
// write it is no error.
#pragma once

#include <cstdint>
#include <ctime>
#include <map>
#include <optional>
#include <string>

#include "common/clock_time.h"
#include "gpu/sensors.h"
#include "saves/test_files.h"

namespace culehmer {

struct RunningNote {
  std::string worktype{};
  std::string prelude{};              // the worktype that any stages belong to, if that is another
  std::uint64_t iteration = 0;        // these are 0 until the test has begun
  std::uint64_t iterations = 0;       // of this stage
  std::uint64_t iterationsAfter = 0;  // of the stages to come
  unsigned stage = 0;
  Seconds perIteration{};  // of late, like the round-off
  double roundOff = 0;
  std::uint32_t faults = 0;
  std::time_t lastProgress = 0;  // 0 in a note of version 0.1.0
  std::string host{};
  std::string card{};  // its name, or empty for the CPU
  std::string pciAddress{};
  gpu::Readings readings{};
};

void writeRunningNote(const TestFiles& files, const RunningNote& note);

// Nothing unless a worker is testing the exponent now.
std::optional<RunningNote> noteOfRunningTest(const TestFiles& files);

// In the current folder, by exponent.
using RunningTests = std::map<std::uint64_t, RunningNote>;
RunningTests runningTests();

}  // namespace culehmer
