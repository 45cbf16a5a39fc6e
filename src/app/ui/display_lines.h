// The text of the display: a bar for each running test, under the card that it runs on.
#pragma once

#include <ctime>
#include <string>
#include <vector>

#include "platform/terminal.h"
#include "run/status/running_note.h"

namespace culehmer {

struct DisplayStyle {
  platform::TerminalView view;
  bool hasColour = false;
};

// They leave the last column and two rows free. There are none if nothing runs and the folder is not paused.
std::vector<platform::TerminalLine> displayLines(const RunningTests& tests, bool isPaused,
                                                 const DisplayStyle& style, std::time_t now);

// Such as "NVIDIA H200 at 0000:65:00.0", or "CPU".
std::string cardText(const RunningNote& note);

// Those that it has, such as "64 C" and "1755 MHz".
std::vector<std::string> readingsText(const gpu::Readings& readings, std::string_view degrees = "C");

}  // namespace culehmer
