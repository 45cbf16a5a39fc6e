// On a terminal, keeps the bars of this computer's running tests below the lines that scroll.
//
// It goes by the folder's running notes. So the worker processes that share a terminal all draw the same, and
// need know nothing of each other.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "app/ui/console.h"
#include "common/ticker.h"
#include "run/status/running_note.h"

namespace culehmer {

class Display {
 public:
  explicit Display(Console& console);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

 private:
  void refresh();
  std::optional<std::vector<platform::TerminalLine>> lines();

  Console& console_;
  std::mutex mutex_;  // for the two below
  RunningTests tests_;
  bool isPaused_ = false;
  Ticker ticker_;
};

}  // namespace culehmer
