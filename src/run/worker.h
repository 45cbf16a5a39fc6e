// Takes one assignment at a time from its start, or its checkpoint, to its line in the results file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "engine/engine.h"
#include "run/finishing.h"
#include "run/jobs.h"
#include "run/work_settings.h"
#include "run/worker_link.h"
#include "work/work_line.h"

namespace culehmer {

struct WorkerEngines {
  EngineSource& usual;
  std::function<std::unique_ptr<EngineSource>(std::uint64_t length)> ofLength;  // for a line that names one
};

// Workers share nothing but files, so any number can run at once, in threads or in processes.
class Worker {
 public:
  Worker(const WorkSettings& settings, WorkerEngines engines, WorkerLink& user);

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

 private:
  bool test(const Assignment& assignment);
  Outcome run(const Assignment& assignment);
  [[nodiscard]] FinishingNote noteFor(const Assignment& assignment, const Conclusion& conclusion) const;
  void writeNote(const FinishingNote& note, Seconds patience);
  bool completeLeftover(const FinishingNote& note);
  bool complete(const FinishingNote& note);

  const WorkSettings& settings_;
  WorkerEngines engines_;
  WorkerLink& user_;
  std::filesystem::path folder_;  // empty: the current one
};

}  // namespace culehmer
