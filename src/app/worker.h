// Takes one assignment at a time from its start, or its checkpoint, to its line in the results file.
#pragma once

#include <filesystem>
#include <vector>

#include "app/console.h"
#include "app/jobs.h"
#include "app/screen.h"
#include "app/settings.h"
#include "engine/engine.h"
#include "files/finishing.h"
#include "files/work_line.h"

namespace culehmer {

class Worker {
 public:
  Worker(const Settings& settings, EngineSource& engines, Console& console);

  // Completes the tests that a kill cut off between their last iteration and their tidying up.
  // Returns their assignments.
  std::vector<Assignment> finishLeftovers();

  // False if a stop was requested first.
  bool test(const Assignment& assignment);

 private:
  Outcome run(const Assignment& assignment);
  [[nodiscard]] FinishingNote noteFor(const Assignment& assignment, const Conclusion& conclusion) const;
  void writeNote(const FinishingNote& note, Seconds patience);
  void complete(const FinishingNote& note);

  const Settings& settings_;
  EngineSource& engines_;
  Console& console_;
  Screen screen_;
  std::filesystem::path folder_;  // empty: the current one
};

}  // namespace culehmer
