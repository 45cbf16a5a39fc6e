// All that a worker knows of the outside world. Each worker has its own.
#pragma once

#include <functional>
#include <string>

#include "common/warn.h"
#include "primality/loop/user_link.h"
#include "work/locks.h"

namespace culehmer {

class WorkerLink : public UserLink {
 public:
  // Lines reach the log file only from now on, so that bad input leaves no file.
  virtual void startLog() = 0;

  // Gets the reports that go to the log, which are at most one a minute, starting with the next.
  using Listener = std::function<void(const Progress&)>;
  virtual void copyLoggedReportsTo(Listener listener) = 0;

  [[nodiscard]] Warn sayer() {
    return [this](const std::string& line) { say(line); };
  }
  [[nodiscard]] Warn warner() {
    return [this](const std::string& line) { warn(line); };
  }
  [[nodiscard]] LockWait lockWait() {
    return {.stopRequested = [this] { return stopRequested(); }, .warn = warner()};
  }
};

}  // namespace culehmer
