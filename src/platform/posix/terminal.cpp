#include "platform/terminal.h"

#include <fmt/format.h>
#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>

#include "platform/environment.h"

namespace culehmer::platform {
namespace {

bool isLocaleUtf8() {
  locale_t locale = newlocale(LC_CTYPE_MASK, "", nullptr);
  if (locale == nullptr) return false;
  const bool isUtf8 = std::string_view(nl_langinfo_l(CODESET, locale)) == "UTF-8";
  freelocale(locale);
  return isUtf8;
}

std::string withEscapes(const Piece& piece) {
  if (piece.look == Look::kPlain) return piece.text;
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(piece.look), piece.text);
}

}  // namespace

std::optional<TerminalView> terminalView() {
  const std::string_view type = environmentVariable("TERM");
  winsize size = {};
  if (type.empty() || type == "dumb" || tcgetpgrp(STDOUT_FILENO) != getpgrp() ||
      ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
    return std::nullopt;
  static const bool kHasUnicode = isLocaleUtf8();
  if (size.ws_col == 0 || size.ws_row == 0) return TerminalView{.hasUnicode = kHasUnicode};  // a serial line
  return TerminalView{.columns = size.ws_col, .rows = size.ws_row, .hasUnicode = kHasUnicode};
}

// In one write, so that another process's cannot come between. Clearing line by line does not flicker.
void drawBelowCursor(std::span<const TerminalLine> lines) {
  constexpr std::string_view kClearLine = "\r\x1b[2K";
  constexpr std::string_view kClearRest = "\x1b[J\r";
  std::string text(kClearLine);
  for (const TerminalLine& line : lines) {
    text.append("\n").append(kClearLine);
    for (const Piece& piece : line) text += withEscapes(piece);
  }
  text += kClearRest;
  if (!lines.empty()) text += fmt::format("\x1b[{}A", lines.size());
  [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, text.data(), text.size());
}

}  // namespace culehmer::platform
