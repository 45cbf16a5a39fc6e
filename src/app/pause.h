// A pause is a stop, after which the process lets go of its card, waits, and starts its work again. It is
// asked for by the folder's mark, or by Ctrl-Z.
#pragma once

#include <atomic>
#include <stop_token>

#include "app/ui/console.h"
#include "common/ticker.h"

namespace culehmer {

// Turns a pause into a request to stop.
class PauseWatch {
 public:
  PauseWatch();

  // Others may ask for a stop through it too.
  [[nodiscard]] std::stop_source stop() const { return stop_; }
  [[nodiscard]] bool hasSeenPause() const { return hasSeenPause_; }

 private:
  void look();

  std::stop_source stop_;
  std::atomic<bool> hasSeenPause_ = false;
  Ticker ticker_;
};

// Returns when work may go on, or false if a stop is requested first.
bool sitOutPause(Console& console, bool takesKeys);

// Ends a pause, or begins one. A failure is only a warning.
void togglePause(Console& console);

// After Ctrl-Z, once all is saved. It returns when the user lets the process go on.
void suspendIfAsked(Console& console);

// Whether every test in the folder stops within that time.
bool awaitNoTestRunning(Seconds limit);

}  // namespace culehmer
