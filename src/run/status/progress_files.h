// The files that tell other programs how a test is going. A failure to write one never stops the test.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "kinds/kind.h"
#include "run/worker_link.h"

namespace culehmer {

// M<p>.running, for --status. It means something only while the exponent is claimed, so it is written with no
// care for a kill or a power cut.
struct RunningNote {
  std::string worktype{};
  std::uint64_t iteration = 0;  // 0, like the time, until the first progress line
  Seconds perIteration{};
  std::uint32_t faults = 0;
  unsigned stage = 0;
};

void writeRunningNote(const TestFiles& files, const RunningNote& note);
std::optional<RunningNote> readRunningNote(const TestFiles& files);

// The note is there for as long as the hold is.
Hold holdRunningNote(const Assignment& assignment);

// Takes every progress report, and now and then writes that note. For AutoPrimeNet it also keeps one line in
// progress-<p>/<p>-<iteration>.<type>.
WorkerLink::Listener progressWriter(const KindTraits& kind, bool forAutoPrimeNet, const Warn& warn);

// AutoPrimeNet's. Throws std::system_error.
void removeProgressFiles(const TestFiles& files);

}  // namespace culehmer
