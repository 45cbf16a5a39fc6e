#include "app/ui/display.h"

#include "app/ui/display_lines.h"
#include "platform/environment.h"
#include "platform/locations.h"
#include "run/status/folder_marks.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenFrames{0.5};

}  // namespace

Display::Display(Console& console) : console_(console), ticker_(kBetweenFrames, [this] { refresh(); }) {
  console_.keepBelow([this] { return lines(); });
}

Display::~Display() { console_.keepBelow(nullptr); }

void Display::refresh() {
  if (!platform::terminalView()) return;
  RunningTests tests = runningTests();
  std::erase_if(tests, [host = platform::hostName()](const auto& test) { return test.second.host != host; });
  const bool isPaused = isFolderPaused();
  {
    const std::scoped_lock lock(mutex_);
    tests_ = std::move(tests);
    isPaused_ = isPaused;
  }
  console_.redraw();
}

// The terminal is asked each time, since it may have been resized, or the job sent to the background.
std::optional<std::vector<platform::TerminalLine>> Display::lines() {
  const std::optional<platform::TerminalView> view = platform::terminalView();
  if (!view) return std::nullopt;
  const DisplayStyle style{.view = *view, .hasColour = platform::environmentVariable("NO_COLOR").empty()};
  const std::scoped_lock lock(mutex_);
  return displayLines(tests_, isPaused_, style, std::time(nullptr));
}

}  // namespace culehmer
