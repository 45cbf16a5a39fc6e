// By the console's own calls, since not every console acts on escape sequences.
#include "platform/terminal.h"

#include <windows.h>

#include <algorithm>

namespace culehmer::platform {
namespace {

using ConsoleState = CONSOLE_SCREEN_BUFFER_INFO;

std::optional<ConsoleState> consoleState() {
  ConsoleState state = {};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &state) == FALSE) return std::nullopt;
  return state;
}

int rowsOfWindow(const ConsoleState& state) { return state.srWindow.Bottom - state.srWindow.Top + 1; }

WORD attributesFor(Look look, WORD usual) {
  constexpr WORD kBackground = 0xF0;
  const auto bright = [&](int colour) {
    return static_cast<WORD>((usual & kBackground) | FOREGROUND_INTENSITY | colour);
  };
  switch (look) {
    case Look::kBold: return bright(usual);
    case Look::kFaint: return bright(0);
    case Look::kGreen: return bright(FOREGROUND_GREEN);
    case Look::kYellow: return bright(FOREGROUND_GREEN | FOREGROUND_RED);
    case Look::kCyan: return bright(FOREGROUND_GREEN | FOREGROUND_BLUE);
    default: return usual;
  }
}

void appendRow(std::vector<CHAR_INFO>& cells, const TerminalLine& line, const ConsoleState& state) {
  const std::size_t end = cells.size() + state.dwSize.X;
  for (const Piece& piece : line) {
    const auto size = static_cast<int>(piece.text.size());
    std::wstring letters(size, L' ');
    letters.resize(MultiByteToWideChar(CP_UTF8, 0, piece.text.data(), size, letters.data(), size));
    for (const wchar_t letter : letters)
      cells.push_back({{letter}, attributesFor(piece.look, state.wAttributes)});
  }
  cells.resize(end, {{L' '}, state.wAttributes});
}

// A window that the user has scrolled back stays where it is.
void makeRoomBelowCursor(const ConsoleState& state, int rows) {
  const int row = state.dwCursorPosition.Y;
  if (row + rows <= (row > state.srWindow.Bottom ? state.dwSize.Y - 1 : state.srWindow.Bottom)) return;
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD written = 0;
  WriteConsoleW(output, std::wstring(rows, L'\n').c_str(), rows, &written, nullptr);
  SetConsoleCursorPosition(output,
                           {0, static_cast<SHORT>(consoleState().value_or(state).dwCursorPosition.Y - rows)});
}

}  // namespace

std::optional<TerminalView> terminalView() {
  const std::optional<ConsoleState> state = consoleState();
  if (!state) return std::nullopt;
  return TerminalView{.columns = static_cast<std::size_t>(state->srWindow.Right - state->srWindow.Left + 1),
                      .rows = static_cast<std::size_t>(rowsOfWindow(*state)),
                      .hasUnicode = true};
}

void drawBelowCursor(std::span<const TerminalLine> lines) {
  if (const auto before = consoleState()) makeRoomBelowCursor(*before, static_cast<int>(lines.size()));
  const std::optional<ConsoleState> state = consoleState();
  if (!state) return;
  const auto rows = static_cast<SHORT>(rowsOfWindow(*state));
  std::vector<CHAR_INFO> cells;
  appendRow(cells, {}, *state);
  for (const TerminalLine& line : lines) appendRow(cells, line, *state);
  cells.resize(static_cast<std::size_t>(rows) * state->dwSize.X, cells.front());
  const SHORT top = state->dwCursorPosition.Y;
  SMALL_RECT area = {0, top, static_cast<SHORT>(state->dwSize.X - 1),
                     static_cast<SHORT>(std::min<int>(top + rows, state->dwSize.Y) - 1)};
  WriteConsoleOutputW(GetStdHandle(STD_OUTPUT_HANDLE), cells.data(), {state->dwSize.X, rows}, {0, 0}, &area);
}

}  // namespace culehmer::platform
