// All that a worker knows of the outside world. Each worker has its own.
#pragma once

#include <string>

#include "common/warn.h"
#include "loop/user_link.h"
#include "run/event.h"
#include "work/locks.h"

namespace culehmer {

class WorkerLink : public UserLink {
 public:
  // Lines reach the log file only from now on, so that bad input leaves no file.
  virtual void startLog() = 0;

  // A test's last line, in the form that the log and scripts know, and for someone who is watching.
  virtual void conclude(const std::string& line, const std::string& inPlainWords) = 0;

  virtual void tell(const Event& event) = 0;

  [[nodiscard]] Warn sayer() {
    return [this](const std::string& line) { say(line); };
  }
  [[nodiscard]] LockWait lockWait() {
    return {.stopRequested = [this] { return stopRequested(); }, .warn = warner()};
  }
};

}  // namespace culehmer
