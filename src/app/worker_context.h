// What each of the tests that run at once has to itself.
#pragma once

#include <deque>
#include <memory>
#include <stop_token>
#include <string>

#include "app/ui/screen.h"
#include "run/card/engine_chooser.h"

namespace culehmer {

struct WorkerContext {
  WorkerContext(const Settings& settings, Console shared, const EngineChooser& chooser, std::stop_token stop);

  // From now on its lines say whose they are, or no longer do.
  void showLabel(bool shown) { console.labelLines(shown ? ownLabel : commonLabel); }

  std::string commonLabel, ownLabel;
  Console console;
  Screen screen;
  std::unique_ptr<EngineChooser> engines;
};

// Where there are several, none takes keys.
std::deque<WorkerContext> makeContexts(std::size_t count, Settings settings, Console& console,
                                       const EngineChooser& chooser, const std::stop_token& stop);

}  // namespace culehmer
