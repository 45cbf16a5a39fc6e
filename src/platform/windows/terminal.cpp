#include "platform/terminal.h"

#include <windows.h>

namespace culehmer::platform {

// The setting belongs to the console and outlives the program, so it is put back.
std::shared_ptr<void> allowEscapeSequences() {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD original = 0;
  if (GetConsoleMode(output, &original) == FALSE) return nullptr;
  SetConsoleMode(output, original | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  return {output, [original](HANDLE console) { SetConsoleMode(console, original); }};
}

std::optional<TerminalView> terminalView() {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen = {};
  if (GetConsoleMode(output, &mode) == FALSE || (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      GetConsoleScreenBufferInfo(output, &screen) == FALSE)
    return std::nullopt;
  const SMALL_RECT& window = screen.srWindow;
  return TerminalView{.columns = static_cast<std::size_t>(window.Right - window.Left + 1),
                      .rows = static_cast<std::size_t>(window.Bottom - window.Top + 1),
                      .hasUnicode = GetConsoleOutputCP() == CP_UTF8};
}

}  // namespace culehmer::platform
