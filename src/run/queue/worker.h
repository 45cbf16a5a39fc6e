// Takes one assignment at a time from its start, or its checkpoint, to the note of its result.
#pragma once

#include <functional>

#include "run/card/engine_chooser.h"
#include "run/queue/work_queue.h"
#include "run/status/watched_test.h"
#include "run/worker_link.h"

namespace culehmer {

// Workers share nothing but files, so any number can run at once, in threads or in processes.
struct Worker {
  // False if a stop was requested first. Throws UnfitWork or UnreadableFile for trouble that need not hold up
  // other work.
  [[nodiscard]] bool test(const ClaimedWork& work, const WorkSettings& settings, WatchedTest& watched,
                          const CardTurn& card = {}) const;

  EngineChooser& engines;
  WorkerLink& user;
  std::function<void(bool)> showLabel;  // which tells its lines from the others'
};

}  // namespace culehmer
