// All that a worker knows of the outside world. Each worker has its own.
#pragma once

#include <functional>
#include <string>

#include "common/warn.h"
#include "loop/user_link.h"
#include "work/locks.h"

namespace culehmer {

class WorkerLink : public UserLink {
 public:
  // Lines reach the log file only from now on, so that bad input leaves no file.
  virtual void startLog() = 0;

  // Gets each progress report from now on. It is called before each test.
  using Listener = std::function<void(const Progress&)>;
  virtual void copyReportsTo(Listener listener) = 0;

  [[nodiscard]] Warn sayer() {
    return [this](const std::string& line) { say(line); };
  }
  [[nodiscard]] LockWait lockWait() {
    return {.stopRequested = [this] { return stopRequested(); }, .warn = warner()};
  }
};

}  // namespace culehmer
