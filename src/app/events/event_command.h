// Runs the user's OnEvent command for one input after another, on a thread of its own. Whatever the command
// does, it costs no more than a warning.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "common/ticker.h"
#include "common/warn.h"

namespace culehmer {

inline constexpr Seconds kLongestEventCommand{30};

class EventCommand {
 public:
  EventCommand(std::string command, Warn warn, Seconds limit = kLongestEventCommand);
  EventCommand(const EventCommand&) = delete;
  EventCommand& operator=(const EventCommand&) = delete;

  // All that are left get one more `limit` between them.
  ~EventCommand();

  // `name` is for messages. It returns at once.
  void runFor(std::string name, std::string input);

 private:
  struct Call {
    std::string name;
    std::string input;
  };

  void runAll();
  void run(const Call& call);
  std::optional<Call> next();
  bool isOutOfTime();

  std::string command_;
  Warn warn_;
  Seconds limit_;
  std::mutex mutex_;  // for the two below
  std::deque<Call> calls_;
  std::optional<Clock::time_point> closedAt_;
  std::optional<Ticker> ticker_;
};

}  // namespace culehmer
