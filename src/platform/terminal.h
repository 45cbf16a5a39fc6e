// Standard output, where it is a terminal that this program may draw on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace culehmer::platform {

struct TerminalView {
  std::size_t columns = 80;
  std::size_t rows = 24;
  bool hasUnicode = false;
};

// As it is now. Nothing for a file or a pipe, for a terminal that cannot move its cursor, and for a job in
// the background.
std::optional<TerminalView> terminalView();

// With the numbers of ANSI's escape sequences.
enum class Look : std::uint8_t { kPlain = 0, kBold = 1, kFaint = 2, kGreen = 32, kYellow = 33, kCyan = 36 };

struct Piece {
  std::string text;  // UTF-8, with no control characters
  Look look = Look::kPlain;
};
using TerminalLine = std::vector<Piece>;

// Puts `lines`, which must fit the window, in place of all that is below the cursor, and leaves the cursor on
// a blank line above them. So whatever is written next, by any process, comes in the right place, and a
// window that is resized and wraps them anew does not lose their start.
void drawBelowCursor(std::span<const TerminalLine> lines);

}  // namespace culehmer::platform
