// Takes one assignment at a time from its start, or its checkpoint, to its line in the results file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "engine/engine.h"
#include "run/outbox/recorder.h"
#include "run/queue/jobs.h"
#include "run/queue/worker_link.h"
#include "run/work_settings.h"
#include "work/work_queue.h"

namespace culehmer {

struct WorkerEngines {
  EngineSource& usual;
  std::function<std::unique_ptr<EngineSource>(std::uint64_t length)> ofLength;  // for a line that names one
};

// Workers share nothing but files, so any number can run at once, in threads or in processes.
class Worker {
 public:
  Worker(const WorkSettings& settings, WorkerEngines engines, WorkerLink& user);

  // These two need the exponent's claim, and return false if a stop was requested first. They throw
  // UnfitWork, UnreadableFile or ResultStuck for trouble that need not hold up other work.

  // Where an earlier run has left a result for the exponent, that is recorded instead, and may have used up
  // the line.
  [[nodiscard]] bool takeLine(const ClaimedWork& work);

  // Likewise for the exponent of the command line, whose test is left out if the leftover result was for just
  // that.
  [[nodiscard]] bool takeExponent(const Assignment& assignment);

  [[nodiscard]] Recorder& recorder() { return recorder_; }

 private:
  [[nodiscard]] bool isAnswered(const Assignment& assignment) const;
  bool dropAnswered(const Assignment& assignment);
  bool test(const Assignment& assignment, std::string_view workFileThen = {});
  void giveNotices(const Assignment& assignment);
  Outcome run(const Assignment& assignment);
  Outcome runOn(EngineSource& engines, const Assignment& assignment);

  const WorkSettings& settings_;
  WorkerEngines engines_;
  WorkerLink& user_;
  Recorder recorder_;
  std::filesystem::path folder_;  // empty: the current one
  bool saidOfShift_ = false;
};

}  // namespace culehmer
