// Takes one assignment at a time from its start, or its checkpoint, to its line in the results file.
#pragma once

#include <filesystem>

#include "app/jobs.h"
#include "app/options/settings.h"
#include "app/ui/console.h"
#include "app/ui/screen.h"
#include "engine/engine.h"
#include "run/finishing.h"
#include "work/work_line.h"

namespace culehmer {

class Worker {
 public:
  Worker(const Settings& settings, EngineSource& engines, Console& console);

  // Each of these three returns false if a stop was requested first.

  // Completes the tests that a kill cut off between their last iteration and their tidying up, as far as no
  // other worker has claimed them.
  [[nodiscard]] bool finishLeftovers();

  // The caller must hold the exponent's claim. Where an earlier run has left a result for it, that is
  // recorded instead, and may have used up the line.
  [[nodiscard]] bool takeLine(const Assignment& assignment);

  // Likewise for the exponent of the command line, whose test is left out if the leftover result was for just
  // that.
  [[nodiscard]] bool takeExponent(const Assignment& assignment);

  [[nodiscard]] LockWait lockWait();
  [[nodiscard]] bool sleep(Seconds time) { return screen_.sleep(time); }

 private:
  bool test(const Assignment& assignment);
  Outcome run(const Assignment& assignment);
  [[nodiscard]] FinishingNote noteFor(const Assignment& assignment, const Conclusion& conclusion) const;
  void writeNote(const FinishingNote& note, Seconds patience);
  bool completeLeftover(const FinishingNote& note);
  bool complete(const FinishingNote& note);

  const Settings& settings_;
  EngineSource& engines_;
  Console& console_;
  Screen screen_;
  std::filesystem::path folder_;  // empty: the current one
};

}  // namespace culehmer
