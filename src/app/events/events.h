// Where a process's events go: to the user's command, and into the summary with which a queue ends.
#pragma once

#include <cstddef>
#include <ctime>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "app/events/event_command.h"
#include "app/options/settings.h"
#include "app/ui/console.h"
#include "run/event.h"

namespace culehmer {

class Events {
 public:
  Events(const Settings& settings, Console& console);
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;

  // However the work has ended, what it found is said once more.
  ~Events();

  // Any thread may call it.
  void take(const Event& event);

 private:
  void summarize();

  Console& console_;
  std::string label_;
  bool hasQueue_;
  std::optional<EventCommand> command_;

  std::mutex mutex_;  // for all below, which are since the last summary
  std::time_t since_ = std::time(nullptr);
  std::size_t results_ = 0;
  std::size_t faults_ = 0;
  std::vector<std::string> finds_;
};

}  // namespace culehmer
